"""The server listens on loopback alone. Its adapters are made up, and the phone is only taken for another device."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from moutons.web.net.addresses import AS_A_PHONE, EVERYWHERE, Site
from tests.networks import HOME, Adapter, plug_in
from tests.web.browser.hands import expect_accessible, press
from tests.web.tables import PLAIN

NAME = "moutons-1a2b.localhost"  # which a browser finds without asking any network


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


def test_a_phone_that_lost_its_cookie_types_the_digits(screen, app, monkeypatch, phones_are_elsewhere):
    monkeypatch.setattr(app, "site", replace(app.site, host=EVERYWHERE, history_file=None))
    plug_in(monkeypatch, HOME)
    laptop, phone = screen(), screen(phone=True, locale="fr-FR")
    digits = laptop.locator(".short-code b").inner_text()
    laptop.close()
    phone.context.clear_cookies()
    field = phone.get_by_label("six chiffres")
    field.press_sequentially("12")
    press(phone, "Entrer")
    expect(phone.get_by_role("alert")).to_contain_text("pas les bons chiffres")
    field.clear()
    field.press_sequentially(digits)
    field.press("Enter")
    expect(phone.locator("main.start")).to_be_visible()


def test_a_laptop_with_a_touch_screen_is_the_computer(screen, monkeypatch):
    monkeypatch.setattr(Site, "phone_hosts", lambda _: [HOME.ip])
    laptop = screen(is_mobile=True, has_touch=True)
    assert laptop.evaluate("matchMedia('(pointer: coarse)').matches")
    expect(laptop.locator(".qr")).to_be_visible()
    expect(laptop.get_by_role("button", name="Use the webcam")).to_be_visible()
    expect(laptop.locator(".tip")).to_have_count(0)


@pytest.mark.parametrize("found", [True, False])
def test_a_phone_moves_to_the_name_only_if_it_finds_it(screen, app, lay, monkeypatch, phones_are_elsewhere, found):
    phone, game_id = screen(phone=True), lay(PLAIN)
    monkeypatch.setattr(app.name, "host", NAME)
    tab = phone.context.new_page()
    if not found:
        tab.route(f"{app.site.url(NAME)}**", lambda route: None)  # as a name that nothing answers for
    tab.goto(f"{app.pairing_url(AS_A_PHONE)}&game={game_id}", wait_until="commit")
    expect(tab.locator(".podium")).to_be_visible()
    assert tab.url == f"{app.site.url(NAME if found else AS_A_PHONE)}?game={game_id}"
    assert len(app.phones.all()) == 1


@pytest.mark.parametrize("touched", [False, True])
def test_a_name_that_is_found_late_takes_nobody_from_their_work(
    screen, app, monkeypatch, phones_are_elsewhere, touched
):
    tab, held = screen(phone=True).context.new_page(), []
    monkeypatch.setattr(app.name, "host", NAME)
    tab.route(f"{app.site.url(NAME)}icon/*", lambda route: held.append(route), times=1)
    tab.goto(app.pairing_url(AS_A_PHONE), wait_until="commit")
    expect(tab.locator("main.start")).to_be_visible()
    if touched:
        press(tab, "Just check")
    with tab.expect_response("**/icon/*"):
        held[0].continue_()
    for _ in range(2):
        tab.wait_for_event("response", lambda response: response.url.endswith("/pulse"))
    expect(tab.locator("main.sheet" if touched else "main.start")).to_be_visible()
    expect(tab).to_have_url(app.site.url(AS_A_PHONE if touched else NAME))


def test_the_page_is_loaded_again_when_none_of_its_files_came(screen):
    phone = screen(phone=True)
    phone.route("**/static/**", lambda route: route.abort())
    phone.reload()
    phone.unroute("**/static/**")
    expect(phone.locator("main.start")).to_be_visible()


def test_the_icon_is_offered_once(screen):
    phone = screen(phone=True, viewport={"width": 320, "height": 568})
    for part in (phone.get_by_text("Add to Home screen"), phone.get_by_text("Take a photo")):
        expect(part).to_be_in_viewport(ratio=1)
    expect_accessible(phone)
    phone.reload()
    press(phone, "Got it")
    phone.reload()
    (later := phone.context.new_page()).goto(phone.url)
    for page in (phone, later):
        expect(page.locator("main.start")).to_be_visible()
        expect(page.locator(".tip")).to_have_count(0)


def test_the_icon_needs_no_cookie_and_waits_for_the_computer(screen, app, phones_are_elsewhere):
    phone = screen(phone=True)
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert manifest["errors"] == []
    start = manifest["manifest"]["startUrl"]
    phone.close()
    phone.context.clear_cookies()
    (icon := phone.context.new_page()).goto(start)
    expect(icon.get_by_text("Take a photo")).to_be_visible()
    assert (icon.url, len(app.phones.all())) == (app.site.url(AS_A_PHONE), 1)

    phone.context.set_offline(True)
    icon.goto(start)
    expect(icon.get_by_role("heading", name="Wake the computer.")).to_be_visible()
    expect(icon.get_by_text("Take the photo now")).to_be_visible()
    phone.context.set_offline(False)
    expect(icon.get_by_text("Take a photo", exact=True)).to_be_visible()
