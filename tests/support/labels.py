"""The page of labels, as a test drives it."""

from playwright.sync_api import expect

from tests.support.page import AppPage


class LabelsPage(AppPage):
    READY = "[data-testid=labels][data-settled=true]"

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.root = self.page.get_by_test_id("labels")
        self.choices = self.part("choices").get_by_role("button")
        self.figures = self.page.locator(".figures").first

    def part(self, name):
        return self.root.locator(f"[data-part={name}]")

    def expect_known(self, count):
        expect(self.figures).to_contain_text(f"from {count:,} known")
        self.settle()

    def settle(self):
        expect(self.page.locator("[data-settled=false]")).to_have_count(0)
        super().settle()
