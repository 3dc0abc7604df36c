"""Import this first. It sets the app up on a home folder that is thrown away, for timing without a server."""

import os

import django
from django.conf import settings
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
settings.ALLOWED_HOSTS.append("testserver")
settings.STATIC_ROOT.mkdir()
call_command("migrate", verbosity=0)
