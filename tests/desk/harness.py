"""A home with a desk on a clock that tests move, and an organiser who uses its forms as a browser would."""

from jinja2 import MemcachedBytecodeCache
from selectolax.lexbor import LexborHTMLParser

from rpbot.config import load_settings
from rpbot.config.home import Home
from rpbot.dealer import Dealer
from rpbot.desk.access import desk_key
from rpbot.desk.app import create_app
from rpbot.desk.server import tick
from rpbot.model.messages import Channel, Coverage, Message, Place
from rpbot.model.platform import Batch, Venue
from rpbot.runtime.homemaking import make_home
from rpbot.store import Store

ROSTER = "이름,아이디,칩,역할\n아린,@arin,20,\n도윤,@doyun,20,\n세라,@sera,40,\n루시안 베일,@lucian,,MPC\n"
EVENING = 1_798_804_800.0  # 2027-01-01 21:00 in Seoul.


class _Compiled(dict):
    """Each test has its own app, and compiling the templates again would be most of its time."""

    def set(self, key, value, _timeout):
        self[key] = value


_COMPILED = MemcachedBytecodeCache(_Compiled(), timeout=0)


class Page:
    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self.html = LexborHTMLParser(response.text)
        for ornament in self.html.css(".fan"):  # Its cards could pass for a player's.
            ornament.decompose()
        self.text = " ".join(self.html.body.text().split())

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.html.css(selector)]

    def form(self, selector):
        """Its address, and the values that it would send untouched."""
        form = self.html.css_first(selector)
        assert form is not None, f"no {selector} in: {self.text}"
        values = {}
        for field in form.css("input[name], textarea[name], select[name]"):
            kind = field.attributes.get("type")
            if kind == "file" or (kind in ("radio", "checkbox") and "checked" not in field.attributes):
                continue
            chosen = field.css_first("option[selected]") or field
            value = field.text() if field.tag == "textarea" else chosen.attributes.get("value")
            values.setdefault(field.attributes["name"], []).append(value or "on" * (kind == "checkbox"))
        return form.attributes["action"], values


class Organiser:
    def __init__(self, folder, hosts=()):
        self.home = Home(folder)
        make_home(self.home)
        self.now = EVENING
        self.app = create_app(self.home, hosts, clock=lambda: self.now)
        self.app.jinja_env.bytecode_cache = _COMPILED
        self.client = self.app.test_client()

    def sign_in(self):
        self.submit(self.get(f"/enter?key={desk_key(self.home)}"), "main form", name="총괄 하루")
        return self

    def get(self, address, **options):
        return Page(self.client.get(address, follow_redirects=True, **options))

    def submit(self, page, selector, to=None, **entered):
        action, values = (self.get(page) if isinstance(page, str) else page).form(selector)
        self.now += 1
        return Page(self.client.post(to or action, data=values | entered, follow_redirects=True))

    def import_rows(self, rows=ROSTER):
        preview = self.submit("/roster/import", "form:has(textarea)", rows=rows)
        return self.submit(preview, "main form")

    def open_table(self, game, names="아린\n도윤", minimum="2"):
        return self.submit("/paste", "main form", game=game, minimum=minimum, names=names)

    def pass_on(self, table=1):
        """Send every reply; return them as (heading, text)."""
        sent, page = [], self.get(f"/paste/{table}")
        while page.texts("form.reply"):
            sent.append(
                (page.texts("form.reply h2")[0], "".join(page.texts("form.reply:first-of-type .said")))
            )
            page = self.submit(page, "form.reply")
        return sent

    def say(self, text, table=1, **chosen):
        return self.submit(f"/paste/{table}", "#say", text=text, **chosen)

    def play(self, *texts, table=1):
        """Each is said by whoever the form suggests, and answered."""
        sent = self.pass_on(table)
        for text in texts:
            self.say(text, table)
            sent += self.pass_on(table)
        return sent

    def wait(self, seconds):
        self.now += seconds
        with self.store() as store:
            tick(self.home, store, self.now)

    def store(self):
        return Store.open(self.home.database)

    def chips(self):
        with self.store() as store:
            return {who.name: store.ledger.chips(who.id) for who in store.roster.everyone() if who.plays}


class Network:
    """Tables on a platform that the bot would be reading, on the organiser's ledger."""

    def __init__(self, organiser):
        self.organiser = organiser
        self.private_lines = []

    def say(self, handle, text):
        self.organiser.now += 1
        now = self.organiser.now
        with self.organiser.store() as store:
            dealer = Dealer(store, load_settings(), Venue("x", adds_members=True, checks_presence=False))
            with store.transaction():
                for who in store.roster.everyone():
                    store.roster.bind("x", who.handle, who.id)
                dealer.receive(Batch(now, (Message(str(now), Place(Channel.GROUP, "A"), handle, text, now),)))
            dealer.advance(Coverage(now))
            while lines := store.outbox.unsent("x"):
                self.private_lines += [line.text for line in lines if line.place.channel is Channel.PRIVATE]
                with store.transaction():
                    for line in lines:
                        dealer.delivered(line, now)
                dealer.advance(Coverage(now))


def routes(app, method):
    """An address for every route that takes `method`."""
    samples = {"action": "void", "network": "x", "ending": "yaml", "name": "table", "key": "table.opened"}
    urls = app.url_map.bind("localhost")
    return [
        urls.build(rule.endpoint, {name: samples.get(name, 1) for name in rule.arguments}, method=method)
        for rule in app.url_map.iter_rules()
        if method in rule.methods and rule.endpoint not in ("static", "access.enter", "roster.preview")
    ]
