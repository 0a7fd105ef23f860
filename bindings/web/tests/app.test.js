// One process runs every suite, so that they share one browser.

import "./suites/tuning.js";
import "./suites/play.js";
import "./suites/scenes.js";
import "./suites/view.js";
import "./suites/desyncs.js";
import "./suites/page.js";
import "./suites/network.js";
