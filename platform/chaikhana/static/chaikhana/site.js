/** What runs on every page. */

import "social/bell.js";
import "./times.js";
