title: "Homework 12"
problems:
  - {name: soft-tyres-at-three-stands, points: 2}  # chapter 25
  - {name: empty-tables-in-a-chain, points: 2}  # chapter 25
  - {name: tasters-at-two-stalls, points: 2}  # chapter 25
  - {name: range-of-a-school-run, points: 2}  # chapter 26
  - {name: two-models-of-a-queue, points: 2}  # chapter 26
  - {name: leave-out-a-bag-of-coffee, points: 2}  # chapter 26
  - written: >
      A model passes every predictive check that you try. Describe a way in which
      its answer could still be wrong.
    points: 3
