// The page's line to the server.

const RETRY_MS = 1000;
let socket;

/** With the page's own query, which may name the player. */
function addressOf(path) {
  const address = new URL(path, document.baseURI);
  new URLSearchParams(location.search).forEach((value, key) => address.searchParams.set(key, value));
  return address;
}

/** `handlers` has one function for each kind of message, and `frame` and `lost`. */
export function connect(handlers) {
  socket = new WebSocket(addressOf("ws?scrolls=1").href.replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = handlers.clear;
  socket.onmessage = ({ data }) => {
    if (typeof data !== "string") return handlers.frame(data);
    const message = JSON.parse(data);
    handlers[message.t]?.(message);
  };
  socket.onclose = () => {
    if (handlers.lost()) setTimeout(connect, RETRY_MS, handlers);
  };
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** GET, or POST if there is a body. A refusal is thrown, in the server's own words. */
export async function request(path, body) {
  const response = await fetch(addressOf(`api/${path}`), body && { method: "POST", body: JSON.stringify(body) });
  if (response.ok) return response;
  const { error, hint } = await response.json();
  throw new Error(hint ? `${error.replace(/\.$/, "")}. ${hint}` : error);
}
