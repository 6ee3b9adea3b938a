// A place in a lesson. Each part is one step, and the answer to its question another. Python has worked out both.
import { clamp, element, enable, partsOf } from "../shared/dom.js";
import { pageScroller } from "../shared/streamlit.js";
import { watchKeys } from "./keys.js";
import { aim } from "./page_links.js";
import { Stage } from "./stage.js";
import { paragraphs, watchTerms } from "./words.js";

const guesses = /** @type {Map<string, number>} */ (new Map()); // They outlast a visit to another page.

export class Reader {
  #showing = "";
  #listeners = new AbortController();
  #resizes = new ResizeObserver(() => this.root.isConnected && this.#fit());
  // On a phone the question begins below the fold, and its answer must not be offered first.
  #sightings = new IntersectionObserver((entries) => this.#sighted(entries.at(-1).isIntersecting), {
    rootMargin: "100% 0px -70px",
  });

  /**
   * @param {Root} root
   * @param {object} handlers
   * @param {(step: number) => void} handlers.onRest Hears of each step shown.
   * @param {(turn: { lesson: string, step: number | "end" }) => void} handlers.onTurn Asks for another lesson.
   */
  constructor(root, { onRest, onTurn }) {
    const parts = partsOf(root);
    const { signal } = this.#listeners;
    this.root = root;
    this.parts = parts;
    this.onRest = onRest;
    this.onTurn = onTurn;
    this.stage = new Stage(root, parts);
    parts.back.onclick = () => this.#move(-1);
    parts.next.onclick = () => (this.#questionUnseen ? parts.quiz.scrollIntoView({ block: "nearest" }) : this.#move(1));
    this.#sightings.observe(parts.options);
    parts.lessons.onchange = () => {
      this.#turn(parts.lessons.value, 0);
      parts.lessons.value = "";
    };
    watchTerms(root, parts.tooltip);
    const page = (/** @type {number} */ by) => () => this.#move(by);
    const picture = (/** @type {number} */ by) => () => this.stage.nudge(by);
    watchKeys({ PageDown: page(1), PageUp: page(-1), ArrowRight: picture(1), ArrowLeft: picture(-1) }, signal);
    window.addEventListener("popstate", () => this.#followAddress(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.stage.redraw(), { signal });
  }

  load(/** @type {LessonData} */ { lesson, lessons, opening, working, place }) {
    const opened = opening.number !== this.openingNumber;
    this.lesson = lesson;
    this.lessons = lessons;
    this.working = working;
    this.queuePlace = place;
    this.key = opening.lesson;
    this.openingNumber = opening.number;
    this.places = lesson.parts.flatMap(({ asks }, part) =>
      (asks ? [false, true] : [false]).map((revealed) => ({ part, revealed })),
    );
    this.number = lessons.findIndex(([key]) => key === this.key);
    this.step = clamp(opened ? opening.step : this.step, 0, this.places.length - 1);
    const { parts } = this;
    const titles = lessons.map(([key, title], index) => new Option(`${index + 1}. ${title}`, key));
    parts.title.textContent = titles[this.number].text;
    if (opened)
      parts.lessons.replaceChildren(Object.assign(new Option("All lessons", ""), { hidden: true }), ...titles);
    if (opened || parts.dots.children.length !== lesson.parts.length)
      parts.dots.replaceChildren(...lesson.parts.map(({ heading }, part) => this.#dot(heading, part)));
    this.#show();
    this.#fit();
    for (const watched of [parts.surface, pageScroller().firstElementChild]) this.#resizes.observe(watched);
    this.stage.redraw();
  }

  close() {
    this.#listeners.abort();
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.stage.stop();
  }

  /** @param {string} heading @param {number} part */
  #dot(heading, part) {
    const onclick = () => this.#go(this.places.findIndex((place) => place.part === part));
    return Object.assign(element("button", "", String(part + 1)), {
      title: heading,
      ariaLabel: `Part ${part + 1}: ${heading}`,
      onclick,
    });
  }

  #move(/** @type {number} */ by) {
    const neighbour = this.lessons[this.number + by];
    if (this.places[this.step + by]) this.#go(this.step + by);
    else if (neighbour) this.#turn(neighbour[0], by > 0 ? 0 : "end");
  }

  get #questionUnseen() {
    return this.asking && !this.questionInSight;
  }

  #sighted(/** @type {boolean} */ inSight) {
    this.questionInSight = inSight;
    this.parts.next.textContent = this.#questionUnseen ? "Predict ↓" : this.nextText;
  }

  /** @param {string} lesson @param {number | "end"} step */
  #turn(lesson, step) {
    this.parts.status.textContent = "Opening the lesson…";
    this.onTurn({ lesson, step });
  }

  #go(/** @type {number} */ step) {
    const revealing = step === this.step + 1 && this.places[step].revealed;
    this.step = step;
    this.#show(revealing);
  }

  /** Within one lesson, Back need not wait for Python. */
  #followAddress() {
    const query = new URLSearchParams(location.search);
    const step = query.get("step") === "end" ? this.places.length - 1 : Number(query.get("step"));
    if (query.get("lesson") === this.key && this.places[step]) this.#go(step);
  }

  #show(revealing = false) {
    const { parts, lesson, step } = this;
    const { part, revealed } = this.places[step];
    const slide = lesson.slides[part];
    const last = step === this.places.length - 1;
    const asking = lesson.parts[part].asks && !revealed;

    [...parts.dots.children].forEach((dot, index) => {
      dot.ariaCurrent = index === part ? "step" : null;
      dot.classList.toggle("waiting", !lesson.slides[index]);
    });
    const atEnd = last && this.number === this.lessons.length - 1;
    enable(parts.back, step > 0 || this.number > 0);
    enable(parts.next, !atEnd);
    this.nextText = asking ? "Show answer" : !last ? "Next" : atEnd ? "The end" : "Next lesson";
    this.asking = asking && Boolean(slide);
    this.#sighted(this.questionInSight ?? true);
    parts.next.classList.toggle("quiet", asking);
    const nextPart = `part ${Math.min(lesson.slides.length + 1, lesson.parts.length)} of ${lesson.parts.length}`;
    const progress = this.queuePlace ? `Waiting to compute ${nextPart}: ${this.queuePlace}` : `Computing ${nextPart}…`;
    parts.status.textContent = this.working ? progress : "";
    parts.doors.replaceChildren(...(last ? lesson.links : []).map((link) => aim(element("a", "", link.text), link)));
    parts.picture.classList.toggle("stale", !slide);
    Object.assign(this.root.dataset, { lesson: this.key, step, ready: Boolean(slide) });
    this.onRest(step);

    // A later part has arrived, or the theme has changed: the student's place in the picture is kept.
    const showing = JSON.stringify([this.key, step, slide, this.working || slide ? "" : "fault"]);
    if (showing === this.#showing) return;
    this.#showing = showing;
    parts.heading.textContent = lesson.parts[part].heading;
    const missing = this.working
      ? "This part is being computed. It will appear here when it is ready."
      : "The error shown above stops the lesson before this part.";
    parts.text.replaceChildren(...(slide ? paragraphs(slide.text) : [element("p", "", missing)]));
    this.#showQuiz(slide?.quiz, revealed, `${this.key} ${part}`);
    const shown = slide && (revealed ? slide.quiz.shown : slide.shown);
    if (shown) this.stage.show(lesson.pictures[shown.picture], shown, { locked: asking, animated: revealing });
    if (revealed) (last && lesson.links.length ? parts.doors : parts.explanation).scrollIntoView({ block: "nearest" });
    else for (const scroller of [parts.prose, pageScroller()]) scroller.scrollTop = 0;
  }

  /** @param {Quiz} quiz @param {boolean} revealed @param {string} name */
  #showQuiz(quiz, revealed, name) {
    const { parts } = this;
    const hadFocus = parts.options.matches(":focus-within");
    parts.quiz.hidden = !quiz;
    parts.explanation.replaceChildren();
    if (!quiz) return;
    if (!revealed) guesses.delete(name);
    const guess = guesses.get(name);
    const options = quiz.options.map((text, index) => {
      const kind = revealed && index === quiz.right ? "right" : revealed && index === guess ? "wrong" : "";
      const mark = { right: "✓ ", wrong: "✗ ", "": "" }[kind];
      const onclick = () => {
        guesses.set(name, index);
        this.#move(1);
      };
      return Object.assign(
        element("button", kind, mark + text),
        revealed ? { ariaDisabled: true, tabIndex: -1 } : { onclick },
      );
    });
    parts.ask.replaceChildren(...paragraphs(quiz.ask));
    parts.options.replaceChildren(...options);
    if (hadFocus) parts.next.focus({ preventScroll: true });
    if (!revealed) return;
    const opening = guess === undefined ? "Answer" : "Not quite. Answer";
    const verdict = guess === quiz.right ? "Right. " : `${opening}: ${quiz.options[quiz.right]}. `;
    parts.explanation.append(...paragraphs(quiz.explanation));
    parts.explanation.firstElementChild.prepend(element("strong", "", verdict));
  }

  /** Fill the window below whatever notices stand above. */
  #fit() {
    const top = this.root.getBoundingClientRect().top + pageScroller().scrollTop;
    this.root.style.setProperty("--above", `${Math.round(top)}px`);
    this.stage.resized();
  }
}
