import { render } from "preact";
import { compiled } from "./engine/engine";
import { complain } from "./state/notices";
import { followAddress } from "./state/session";
import { App } from "./ui/App";
import { t } from "./words";

render(<App />, document.body.appendChild(document.createElement("div")));
compiled.catch(() => complain(t().noEngine));
followAddress();
