title: "Homework 5"
instructions: You will need "Going further" in chapter 9.
problems:
  - {name: icing-on-a-sleeve, points: 2}  # chapter 9
  - {name: speech-to-the-jury, points: 2}  # chapter 9
  - {name: paint-on-the-gatepost, points: 2}  # chapter 9
  - {name: mean-of-a-new-rate, points: 2}  # chapter 10
  - {name: claw-machine-settings, points: 2}  # chapter 10
  - {name: late-parcels-in-logs, points: 2}  # chapter 10
  - written: >
      A ward has one true discharge rate. What, then, does it mean to give that
      rate a probability of 0.6 of being below 0.2?
    points: 3
