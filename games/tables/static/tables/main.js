/** The table's page. */

import { mountTable } from "./mount.js";

(await mountTable()).start();
