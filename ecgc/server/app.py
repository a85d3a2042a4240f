"""The workbench's addresses, and who may ask for them."""

from collections import Counter

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue

from ecgc.diagnostics import InputError
from ecgc.server.project import LiveProject
from ecgc.server.views import Views

HOSTS = ("127.0.0.1", "localhost")
HEADERS = {
    "Cache-Control": "no-store",
    # The page has a policy of its own, which a header would add to.
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(project: LiveProject) -> Flask:
    """The workbench of one project."""
    app, views = Flask(__name__, static_folder=None), Views(project)

    @app.before_request
    def admit() -> None:
        _refuse_strangers()
        project.refresh()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.get("/")
    def frame() -> ResponseReturnValue:
        return views.frame()

    @app.get("/state")
    def state() -> ResponseReturnValue:
        return views.state("suites" in request.args)

    @app.get("/counts")
    def counts() -> ResponseReturnValue:
        return Counter(diagnostic.severity for diagnostic in project.latest.diagnostics)

    @app.get("/view/<name>")
    def view(name: str) -> ResponseReturnValue:
        shown = views.view(name, request.args)
        return abort(404) if shown is None else shown

    @app.get("/index")
    def index() -> ResponseReturnValue:
        return project.latest.browser.index

    @app.get("/entry")
    def entry() -> ResponseReturnValue:
        return views.entry(request.args.get("key", "")) or ""

    @app.post("/choice")
    def save() -> ResponseReturnValue:
        try:
            return views.save(request.form)
        except InputError as error:
            return views.refusal(error)

    return app


def _refuse_strangers() -> None:
    """Any page in the user's browser can send requests to loopback, so each has to show its origin.

    Another site's name may lead here too, which only the `Host` header gives away.
    """
    host = request.headers.get("Host", "")
    if host.lower() not in (
        *HOSTS,
        *(f"{name}:{request.environ['SERVER_PORT']}" for name in HOSTS),
    ):
        abort(403, f"The workbench answers only at {' and '.join(HOSTS)}.")
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "none")
    may_lack_origin = request.method in ("GET", "HEAD")
    is_own = may_lack_origin if origin is None else origin == f"http://{host}"
    if not is_own or site not in ("none", "same-origin"):
        abort(403, "The workbench answers only its own page. Paste its address into the browser.")
