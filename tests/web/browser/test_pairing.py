"""The server listens on loopback alone. Its adapters are made up, and the phone is only taken for another device."""

from dataclasses import replace

from playwright.sync_api import expect

from moutons.web.net.addresses import EVERYWHERE
from moutons.web.routes import access
from tests.networks import HOME, Adapter, plug_in
from tests.web.browser.hands import expect_accessible, press


def test_the_code_appears_when_the_laptop_joins_a_network(screen, app, monkeypatch):
    monkeypatch.setattr(app, "site", replace(app.site, host=EVERYWHERE, history_file=None))
    vpn = Adapter("utun3", "10.8.0.2")
    plug_in(monkeypatch, vpn)
    laptop = screen()
    expect(laptop.get_by_text("Personal Hotspot")).to_be_visible()
    expect(laptop.get_by_role("button", name=vpn.ip)).to_be_visible()
    expect(laptop.locator(".qr")).to_have_count(0)
    expect_accessible(laptop)
    plug_in(monkeypatch, vpn, HOME)
    expect(laptop.locator(".qr")).to_have_attribute("aria-label", f"QR code for {app.pairing_url(HOME.ip)}")


def test_a_phone_that_lost_its_cookie_types_the_digits(screen, app, monkeypatch):
    monkeypatch.setattr(app, "site", replace(app.site, host=EVERYWHERE, history_file=None))
    plug_in(monkeypatch, HOME)
    laptop, phone = screen(), screen(phone=True, locale="fr-FR")
    digits = laptop.locator(".short-code b").inner_text()
    laptop.close()
    monkeypatch.setattr(access, "is_loopback", lambda _: False)
    field = phone.get_by_label("six chiffres")
    field.press_sequentially("12")
    press(phone, "Entrer")
    expect(phone.get_by_role("alert")).to_contain_text("pas les bons chiffres")
    field.clear()
    field.press_sequentially(digits)
    field.press("Enter")
    expect(phone.locator("main.start")).to_be_visible()
