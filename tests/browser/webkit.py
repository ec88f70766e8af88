"""Safari's engine, as WebKitGTK has it, driven through Selenium on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from django.conf import settings
from django.test import Client
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.conftest import go_without

_PLAIN = {
    "GDK_BACKEND": "x11",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "TZ": "UTC",
    "LANG": "C.UTF-8",
}
_NOTE_ERRORS = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
# It has stopped moving, and nothing covers it, such as the shield against a second tap.
_CAN_BE_TAPPED = """const [element] = arguments;
element.scrollIntoView({ block: "nearest", behavior: "instant" });
const { x, y, width, height } = element.getBoundingClientRect();
return !element.closest("dialog")?.getAnimations().length
  && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));"""


@contextmanager
def start_webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        go_without("WebKitWebDriver and Xvfb are not both on the PATH")
    with _screen() as display:
        env = os.environ | _PLAIN | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Page:
    """The browser's one window. Each method takes a CSS selector, and waits for a match."""

    def __init__(self, driver, site):
        self.driver, self._site = driver, site

    def open(self, player, path):
        client, name = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(player)
        self._load("/offline/")
        self.driver.add_cookie({"name": name, "value": client.cookies[name].value})
        self._load(path)
        self.driver.execute_script(_NOTE_ERRORS)

    def _load(self, path):
        self.driver.get(self._site + path)
        # The driver may return before the page's scripts have run.
        loaded = "return location.pathname === arguments[0] && document.readyState === 'complete'"
        self.until(lambda: self.driver.execute_script(loaded, path))

    def until(self, condition):
        wait = WebDriverWait(self.driver, 15, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _driver: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def click(self, selector):
        self.until(lambda: self.driver.execute_script(_CAN_BE_TAPPED, self.find(selector)))
        self.find(selector).click()

    def expect_text(self, selector, text):
        self.until(lambda: text in self.find(selector).text)

    def errors(self):
        return self.driver.execute_script("return errors")
