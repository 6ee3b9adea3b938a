// Runs on every page.
import { limitHistoryEntries } from "../shared/streamlit.js";

limitHistoryEntries();
