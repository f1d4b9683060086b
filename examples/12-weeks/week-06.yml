title: "Homework 6"
problems:
  - {name: cracks-in-the-glaze, points: 2}  # chapter 11
  - {name: smoothing-the-orders, points: 2}  # chapter 11
  - {name: where-to-cut-the-dough, points: 2}  # chapter 11
  - written: >
      None of three patients had a side effect. Why would you not report a risk of
      0, and what would you report instead?
    points: 3
