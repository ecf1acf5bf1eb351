/** What runs on every page. */

import "social/bell.js";
import "./theme.js";
import "./times.js";
