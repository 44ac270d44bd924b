---
date: 2026-06-09
status: partial
---
goal: Print the choir's rota
now: Sort the rota by voice  {R}
done_this_session:
  - task: Read the members' sheet
    files: [src/sheet.py]
decisions:
  - paper: A4, since it hangs in the vestry  {D}
failed:
  - Two columns a page were too narrow  {W}
worked:
  - One row a Sunday
next:
  - Mark the feast days  {R}
