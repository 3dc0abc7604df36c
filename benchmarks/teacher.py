"""A teacher's requests to a running server, without a browser to share the cores with."""

import re
import time
from collections.abc import Iterator
from typing import Any

import requests

from tests.essays import TASK
from tests.system.commands import Server

PASSWORD = "a long and unusual phrase"


class Teacher:
    def __init__(self, server: Server, admin: Teacher | None = None) -> None:
        self.url, self.session = server.url, requests.Session()
        if admin:
            page = admin.post(f"{self.url}/admin/teachers/", name="Colleague", email="c@school.test").text
            [link] = re.findall(r'readonly value="(.*?)"', page)
            self.post(self.session.get(link).url, new_password1=PASSWORD, new_password2=PASSWORD)
        else:
            self.session.get(server.setup_link)
            self.post(server.setup_link, name="Teacher", email="t@school.test", password1=PASSWORD, password2=PASSWORD)

    def post(self, url: str, files: Any = None, **fields: Any) -> requests.Response:
        response = self.session.post(
            url, {"csrfmiddlewaretoken": self.session.cookies["csrftoken"], **fields}, files=files
        )
        response.raise_for_status()
        return response

    def set_assignment(self, students: list[str]) -> str:
        school_class = self.post(f"{self.url}/classes/new/", name="Class", students="\n".join(students)).url
        fields = {
            "title": "Essay",
            "task": TASK,
            "kind": "argument",
            "grade": 8,
            "marking": "scale",
            "low": 1,
            "high": 6,
            "step": 1,
        }
        return self.post(f"{school_class}assignments/new/", **fields).url

    def upload(self, assignment: str, files: dict[str, bytes]) -> str:
        return self.post(f"{assignment}upload/", [("files", file) for file in files.items()]).text

    def watch(self, assignment: str, page: str) -> Iterator[int]:
        """How many essays the page shows as ready, each time that it would have refreshed itself."""
        while interval := re.search(r'hx-trigger="every (\d+)ms"', page):
            time.sleep(int(interval[1]) / 1000)
            page = self.session.get(assignment, headers={"HX-Request": "true"}).text
            yield page.count('"state ready"')

    def essay_pages(self, assignment: str) -> list[str]:
        return [self.url + path for path in re.findall(r'href="(/essays/\d+/)"', self.session.get(assignment).text)]
