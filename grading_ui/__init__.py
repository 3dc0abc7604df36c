"""Pages for teachers, students and admins. The rules live in `scoring`."""
