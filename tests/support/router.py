"""A home's router as UPnP shows it, on loopback. `mappings` has what it is to pass on."""

import contextlib
import http.server
import re
import socket
import threading

SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
PORT = "RemoteHost string, ExternalPort ui2, Protocol string"
ACTIONS = {
    "GetExternalIPAddress": "ExternalIPAddress string",
    "DeletePortMapping": PORT,
    "AddPortMapping": f"{PORT}, InternalPort ui2, InternalClient string, Enabled boolean,"
    " PortMappingDescription string, LeaseDuration ui4",
}


def tags(**parts):
    return "".join(f"<{name}>{text}</{name}>" for name, text in parts.items())


def described_service():
    actions, variables = "", {}
    for action, written in ACTIONS.items():
        arguments, direction = "", "out" if action.startswith("Get") else "in"
        for name, kind in map(str.split, written.split(", ")):
            variables[name] = (
                f"<stateVariable sendEvents='no'>{tags(name=name, dataType=kind)}</stateVariable>"
            )
            arguments += tags(
                argument=tags(name=f"New{name}", direction=direction, relatedStateVariable=name)
            )
        actions += tags(action=tags(name=action, argumentList=arguments))
    body = tags(actionList=actions, serviceStateTable="".join(variables.values()))
    return f"<scpd xmlns='urn:schemas-upnp-org:service-1-0'>{body}</scpd>"


def described_device():
    service = tags(
        serviceType=SERVICE,
        serviceId="urn:wan",
        SCPDURL="/service",
        controlURL="/control",
        eventSubURL="/events",
    )
    device = tags(
        deviceType=GATEWAY, friendlyName="Mock", UDN="uuid:1", serviceList=tags(service=service)
    )
    return f"<root xmlns='urn:schemas-upnp-org:device-1-0'>{tags(device=device)}</root>"


class Router(contextlib.ExitStack):
    """It is searched for at `port`. It names a `location`, or says that it has `moved_to` a URL."""

    def __init__(
        self, outside="100.200.1.2", port=0, taken=(), endless=False, location="", moved_to=""
    ):
        super().__init__()
        self.outside, self.taken, self.endless = outside, taken, endless
        self.mappings, self.asked, router = {}, [], self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                text = described_service() if self.path == "/service" else described_device()
                self.answer(302 if moved_to else 200, text)

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"])).decode()
                action = self.headers["SOAPAction"].strip('"').partition("#")[2]
                status, text = router.act(action, dict(re.findall(r"<New(\w+)>([^<]*)<", body)))
                envelope = "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'>"
                self.answer(status, f"{envelope}<s:Body>{text}</s:Body></s:Envelope>")

            def answer(self, status, text):
                router.asked.append(self.path)
                self.send_response(status)
                self.send_header("Content-Length", len(text))
                if moved_to:
                    self.send_header("Location", moved_to)
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, *_):
                pass

        self.web = self.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=self.web.serve_forever, args=(0.02,), daemon=True).start()
        self.callback(self.web.shutdown)
        self._location = location or f"http://127.0.0.1:{self.web.server_port}/device"
        self._search = self.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self._search.bind(("127.0.0.1", port))
        self._search.settimeout(0.1)
        self.port = self._search.getsockname()[1]
        threading.Thread(target=self._answer_searches, daemon=True).start()

    def _answer_searches(self):
        lines = (
            "HTTP/1.1 200 OK",
            f"ST: {GATEWAY}",
            f"USN: uuid:1::{GATEWAY}",
            f"LOCATION: {self._location}",
        )
        while self._search.fileno() >= 0:
            with contextlib.suppress(OSError):
                self._search.sendto(
                    "\r\n".join((*lines, "", "")).encode(), self._search.recvfrom(2048)[1]
                )

    def act(self, action, given):
        port, error = int(given.get("ExternalPort", 0)), 0
        if action == "AddPortMapping":
            error = (
                718
                if port in self.taken
                else 725 * (self.endless and given["LeaseDuration"] != "0")
            )
            self.mappings |= {} if error else {port: given}
        elif action == "DeletePortMapping":
            del self.mappings[port]
        if error:
            why = tags(errorCode=error, errorDescription="No")
            detail = f"<UPnPError xmlns='urn:schemas-upnp-org:control-1-0'>{why}</UPnPError>"
            fault = tags(faultcode="s:Client", faultstring="UPnPError", detail=detail)
            return 500, f"<s:Fault>{fault}</s:Fault>"
        said = tags(NewExternalIPAddress=self.outside) * action.startswith("Get")
        return 200, f"<u:{action}Response xmlns:u='{SERVICE}'>{said}</u:{action}Response>"
