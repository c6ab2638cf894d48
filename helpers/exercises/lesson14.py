"""Tasks for lesson 14: your own data."""

from helpers.exercises.tasks import Lesson

lesson = Lesson(14)

lesson.choice(
    "first-remedy",
    "Read a plot",
    prompt="In the workbench, choose the mammals data, with body as x and brain as y. R² is 0.87. "
    "What do the four plots tell you?",
    right="Two rows control the fit, so it should not be reported yet.",
    explanation="Their Cook's distances are far above 1. They are the elephants, and lesson 10 "
    "shows how logarithms give every species a fair say.",
    wrong={
        "The fit is sound, since most of the residuals are close to zero.": "They look small only "
        "on a scale set by the largest animals. Read the Cook's distance axis.",
        "Two rows are mistakes, and should be deleted from the table.": "The plots show that they "
        "matter, not that they are wrong. Look them up first: they are real animals.",
        "The degree is too low, and should be raised until R² reaches 1.": "A higher degree would "
        "only bend the curve to pass through the same two points.",
    },
    hints=["Start with the plot at the lower right."],
)

lesson.choice(
    "honest-report",
    "Interpret",
    prompt="In a survey, students who slept between 5 and 9 hours scored 3 more marks for each extra "
    "hour (standard error 1). Which sentence belongs in the report?",
    right="Each extra hour of sleep went with about 3 more marks.",
    explanation="It gives the slope in its units, and claims no more than a survey can show.",
    wrong={
        "Sleeping an extra hour will raise your score by 3 marks.": "Nobody's sleep was changed. "
        "Students who sleep more may differ in other ways too.",
        "Twelve hours of sleep goes with 9 more marks than nine does.": "Nobody in the survey slept "
        "for twelve hours. That is extrapolation.",
        "The line predicts each student's score to within 1 mark.": "That standard error belongs to "
        "the slope. The typical miss is the residual standard error.",
    },
    hints=["Was it an experiment? What range did it cover? Standard error of what?"],
)
