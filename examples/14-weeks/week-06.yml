title: "Homework 6"
problems:
  - {name: cracks-in-the-glaze, points: 2}  # chapter 11
  - {name: smoothing-the-orders, points: 2}  # chapter 11
  - {name: where-to-cut-the-dough, points: 2}  # chapter 11
  - {name: a-run-of-punctual-buses, points: 2}  # chapter 12
  - {name: bill-for-a-freezer-alarm, points: 2}  # chapter 12
  - {name: newsletter-in-the-junk, points: 2}  # chapter 12
  - written: >
      An alert sounds on 5% of ordinary days. Explain why far more than 5% of its
      alarms may be false.
    points: 3
