"""Headless Chromium, driven by Selenium, and the reports that the tests open in it."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, NamedTuple

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains

ROOT = Path(__file__).resolve().parents[2]
COLLIDE = os.environ.get("COLLIDE", ROOT / "build" / "collide")
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage""".split()


class Screen(NamedTuple):
    width: int
    height: int
    is_phone: bool


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def meets(self, other: "Box") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


DESKTOP = Screen(1200, 750, False)
PHONE = Screen(390, 780, True)


def find_program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on the PATH")


@functools.cache
def start_browser() -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium", "chromium-browser")
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    driver = webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)
    atexit.register(driver.quit)
    return driver


class PageTest(unittest.TestCase):
    """A test has a folder of its own, and fails if the page logs an error."""

    def setUp(self) -> None:
        self.driver = start_browser()
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.use_screen(DESKTOP)
        self.prefer("light")

    def tearDown(self) -> None:
        self.assertEqual(self.driver.get_log("browser"), [])

    def collide(self, *arguments: str, status: int = 1) -> str:
        done = subprocess.run([COLLIDE, *arguments], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def report(self, *arguments: str, status: int = 1, address: str = "") -> None:
        """Write the page of a command, and open it."""
        self.collide(*arguments, "-f", "html", "-o", "page.html", status=status)
        self.open(address)

    def open(self, address: str = "") -> None:
        self.driver.get("about:blank")
        self.driver.get((self.folder / "page.html").as_uri() + address)

    def devtools(self, command: str, **parameters: Any) -> None:
        self.driver.execute_cdp_cmd(command, parameters)

    def use_screen(self, screen: Screen) -> None:
        size = {"width": screen.width, "height": screen.height}
        self.devtools("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=screen.is_phone)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=screen.is_phone)

    def prefer(self, scheme: str) -> None:
        self.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def each(self, selector: str, expression: str) -> list[Any]:
        """Evaluate JavaScript for each visible element `e` that the selector matches."""
        visible = "e => e.checkVisibility({visibilityProperty: true})"
        script = f"return [...document.querySelectorAll(arguments[0])].filter({visible}).map(e => {expression})"
        return list(self.driver.execute_script(script, selector))

    def texts(self, selector: str) -> list[str]:
        return self.each(selector, "e.textContent")

    def boxes(self, selector: str) -> list[Box]:
        rects = self.each(selector, "e.getBoundingClientRect().toJSON()")
        return [Box(rect["x"], rect["y"], rect["width"], rect["height"]) for rect in rects]

    def style(self, selector: str, name: str) -> str:
        return str(self.each(selector, f"getComputedStyle(e).{name}")[0])

    def address(self) -> str:
        return str(self.driver.execute_script("return location.hash"))

    def map_box(self) -> Box:
        """Where the items of the first picture lie on the screen."""
        return self.boxes(".stage .objects")[0]

    def settle(self) -> None:
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def click(self, selector: str) -> None:
        self.driver.find_element("css selector", selector).click()

    def press(self, keys: str) -> None:
        ActionChains(self.driver).send_keys(keys).perform()

    def mouse(self, kind: str, at: tuple[float, float], **more: Any) -> None:
        self.devtools("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], **more)

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.mouse("mousePressed", start, button="left", clickCount=1)
        self.mouse("mouseMoved", end, button="left")
        self.mouse("mouseReleased", end, button="left", clickCount=1)

    def touch(self, *moments: list[tuple[float, float]]) -> None:
        """Put fingers down at the first places, move them through the others, and lift them."""
        for i, fingers in enumerate(moments):
            points = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(fingers)]
            self.devtools("Input.dispatchTouchEvent", type="touchMove" if i else "touchStart", touchPoints=points)
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()
