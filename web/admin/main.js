// The operator's console: which view each address shows.

import { drawFrame } from "./frame.js";
import { startRouter } from "./router.js";
import { auditView } from "./views/audit.js";
import { entriesView } from "./views/entries.js";
import { eraseView } from "./views/erase.js";
import { eventFormView } from "./views/event-form.js";
import { eventsView } from "./views/events.js";
import { goodsView } from "./views/goods.js";
import { importView } from "./views/import.js";
import { itemFormView } from "./views/item-form.js";
import { liveView } from "./views/live/live.js";
import { ordersView } from "./views/orders.js";
import { refundsView } from "./views/refunds.js";
import { systemView } from "./views/system.js";

drawFrame();
startRouter([
  [/^events$/, eventsView],
  [/^events\/new$/, eventFormView],
  [/^events\/(\d+)$/, liveView],
  [/^events\/(\d+)\/edit$/, eventFormView],
  [/^events\/(\d+)\/codes$/, importView],
  [/^events\/(\d+)\/entries$/, entriesView],
  [/^goods$/, goodsView],
  [/^goods\/(?:new|(\d+))$/, itemFormView],
  [/^orders\/erase$/, eraseView],
  [/^orders(?:\/(\w+))?$/, ordersView],
  [/^refunds$/, refundsView],
  [/^audit(?:\/(\d+))?$/, auditView],
  [/^system$/, systemView],
]);
