import logging

import pytest
from django.test import Client
from django.urls import reverse

from aes_site.logs import HideTokens
from grading_ui.urls import urlpatterns
from ml.scale import Scale
from scoring.models import User
from scoring.ready_rubrics import plain_scale
from scoring.services.accounts import setup_token
from scoring.services.rubrics import create_rubric
from tests.app.school import make_user, signed_in
from tests.essays import WEAK

PASSWORD = "a long and unusual phrase"
OPEN = {"sign-in", "setup", "join", "student-work", "student-feedback", "student-revise", "student-changes"}


def test_every_page_turns_away_strangers_and_other_teachers(room, admin):
    [essay] = room.upload({"Ann Lee.txt": WEAK})
    owned = {"classes": room.school_class.pk, "assignments": room.coursework.pk, "essays": essay.pk, "admin": 1}
    owned["rubrics"] = create_rubric("Mine", plain_scale(Scale()), room.teacher).pk
    for pattern in (pattern for pattern in urlpatterns if pattern.name not in OPEN):
        area, names = str(pattern.pattern).split("/")[0], pattern.pattern.converters
        url = reverse(pattern.name, kwargs={name: owned[area] if name == "pk" else essay.student_id for name in names})
        assert Client().post(url).url.startswith(reverse("sign-in")), url
        if area == "admin":
            assert room.client.post(url).status_code == 403, url
        elif "pk" in names:
            assert signed_in(admin).post(url).status_code == 404, url


def test_the_setup_link_makes_one_admin_once():
    url = reverse("setup", args=[setup_token()])
    form = {"name": "Head", "email": "Head@School.test", "password1": PASSWORD, "password2": PASSWORD}
    assert Client().post(reverse("setup", args=["0" * 32]), form).status_code == 404
    assert Client().post(url, form).status_code == 302
    assert Client().post(url, form | {"email": "second@school.test"}).status_code == 404
    assert User.objects.get().is_admin
    assert Client().login(username="HEAD@school.test", password=PASSWORD)


def test_a_new_teacher_chooses_a_password_once(admin):
    link = signed_in(admin).post(reverse("teachers"), {"name": "New", "email": "new@school.test"}).context["link"]
    assert not User.objects.get(name="New").has_usable_password()
    browser = Client()
    form_url = browser.get(link).url
    assert (
        browser.post(form_url, {"new_password1": PASSWORD, "new_password2": PASSWORD}, follow=True).context["user"].name
        == "New"
    )
    assert "no longer works" in Client().get(link, follow=True).text
    assert (
        "already signs in" in signed_in(admin).post(reverse("teachers"), {"name": "N", "email": "NEW@school.test"}).text
    )


def test_suspension_ends_a_session_but_never_the_admins_own(admin):
    other = make_user("other")
    browser, admins = signed_in(other), signed_in(admin)
    for user in (other, admin):
        admins.post(reverse("teacher", args=[user.pk]), {"action": "suspend"})
    assert browser.get(reverse("home")).status_code == 302
    assert admins.get(reverse("teachers")).status_code == 200


@pytest.mark.parametrize("path", ["/s/secret/4/", "/join/MQ/secret/", "/setup/secret/"])
def test_private_links_stay_out_of_the_log(path):
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path,)})
    HideTokens().filter(record)
    assert "secret" not in record.getMessage()
