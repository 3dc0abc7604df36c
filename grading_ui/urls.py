from django.contrib.auth import views as auth
from django.urls import path

from grading_ui.views import accounts, admin, assignments, classes, coursework, essays, students

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("setup/<token>/", accounts.setup, name="setup"),
    path("join/<uidb64>/<token>/", accounts.Join.as_view(), name="join"),
    path("", classes.home, name="home"),
    path("sample/", classes.sample, name="sample"),
    path("classes/new/", classes.create, name="new-class"),
    path("classes/<int:pk>/", classes.detail, name="class"),
    path("classes/<int:pk>/links/", classes.links, name="links"),
    path("classes/<int:pk>/students/<int:student>/", classes.student, name="student"),
    path("classes/<int:pk>/assignments/new/", assignments.create, name="new-assignment"),
    path("assignments/<int:pk>/", coursework.detail, name="coursework"),
    path("assignments/<int:pk>/edit/", assignments.edit, name="edit-assignment"),
    path("assignments/<int:pk>/upload/", coursework.upload, name="upload"),
    path("assignments/<int:pk>/retry/", coursework.retry, name="retry"),
    path("assignments/<int:pk>/names/", coursework.names, name="names"),
    path("assignments/<int:pk>/release/", coursework.release, name="release"),
    path("assignments/<int:pk>/print/", coursework.print_feedback, name="print"),
    path("essays/<int:pk>/", essays.detail, name="essay"),
    path("essays/<int:pk>/withdraw/", essays.withdraw, name="withdraw"),
    path("essays/<int:pk>/remove/", essays.remove, name="remove-essay"),
    path("essays/<int:pk>/original/", essays.original, name="original"),
    path("s/<slug:token>/", students.work, name="student-work"),
    path("s/<slug:token>/<int:pk>/", students.feedback, name="student-feedback"),
    path("admin/teachers/", admin.teachers, name="teachers"),
    path("admin/teachers/<int:pk>/", admin.teacher, name="teacher"),
    path("admin/models/", admin.models, name="models"),
    path("admin/models/retrain/", admin.retrain, name="retrain"),
    path("admin/models/<int:pk>/live/", admin.promote, name="promote"),
]
