"""One file for each workload."""

from collections.abc import Callable

from ..results import Result
from ..rig import Rig
from . import (
    all_win,
    answers,
    beside,
    crowd,
    delivery,
    guarded,
    idle_win,
    import_codes,
    lists,
    login,
    losers,
    memory,
    newcomers,
    page,
    rebuild,
    orders,
    reconcile,
    scale,
    stalled,
    visit,
)

WORKLOADS: dict[str, Callable[[Rig], Result]] = {
    "visit": visit.measure,
    "visit-tls": visit.measure_over_tls,
    "page": page.measure,
    "login": login.measure,
    "all-win": all_win.measure,
    "sold-out": answers.measure_sold_out,
    "countdown": answers.measure_countdown,
    "lists": lists.measure,
    "stalled": stalled.measure,
    "losers": losers.measure,
    "idle-win": idle_win.measure,
    "crowd": crowd.measure,
    "guarded": guarded.measure,
    "beside": beside.measure,
    "newcomers": newcomers.measure,
    "delivery": delivery.measure,
    "my-orders": orders.measure_my_orders,
    "order-page": orders.measure_order_page,
    "payments": orders.measure_payments,
    "scale": scale.measure,
    "rebuild": rebuild.measure,
    "memory": memory.measure,
    "import": import_codes.measure,
    "reconcile": reconcile.measure,
}
