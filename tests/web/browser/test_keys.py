"""Real keys and fingers: no handler may swallow what it does not use."""

from playwright.sync_api import expect

from tests.web.browser.hands import confirm_players, middle, shown_game, swipe, type_name
from tests.web.tables import PLAIN


def test_names_are_typed_mended_and_left_by_tab_or_enter(screen, lay, app):
    lay(PLAIN, confirmed=False)
    laptop = screen()
    type_name(laptop, "Red", "Bee x")
    for key in ("Backspace", "Backspace", "Tab"):
        laptop.keyboard.press(key)
    expect(laptop.locator(".seats").get_by_role("button", name="Blue")).to_be_focused()
    laptop.keyboard.press("Tab")
    laptop.keyboard.type("Baa")
    laptop.keyboard.press("Enter")
    expect(laptop.locator(".pick", has_text="Baa")).to_have_count(1)
    confirm_players(laptop)
    expect(laptop.locator(".podium")).to_be_visible()
    assert shown_game(app).seating.names == {"red": "Bee", "blue": "Baa"}


def test_a_swipe_over_the_table_scrolls_the_page(screen, lay):
    lay(PLAIN)
    phone = screen(phone=True)
    x, y = middle(phone.locator(".viewport"))
    with phone.expect_console_message(lambda message: message.text == "scrolled"):
        phone.evaluate(
            "addEventListener('scroll', ({ target }) => target.scrollTop > 40 && console.log('scrolled'), true)"
        )
        swipe(phone, (x, y), (x, y - 120))
