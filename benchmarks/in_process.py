"""Import this first. It sets the app up on a home folder that is thrown away, for timing without a server."""

import os

import django
from django.core.management import call_command
from django.test.utils import setup_test_environment

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
setup_test_environment()
call_command("migrate", verbosity=0)
