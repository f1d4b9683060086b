title: "Homework 14"
problems:
  - {name: range-of-a-school-run, points: 2}  # chapter 26
  - {name: two-models-of-a-queue, points: 2}  # chapter 26
  - {name: leave-out-a-bag-of-coffee, points: 2}  # chapter 26
  - written: >
      A model passes every predictive check that you try. Describe a way in which
      its answer could still be wrong.
    points: 3
