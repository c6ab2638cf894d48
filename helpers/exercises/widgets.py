"""The live forms of a question and of the tally."""

import ipywidgets as widgets

from helpers.exercises import page
from helpers.exercises.tasks import Choice, Lesson, Question, Verdict
from helpers.live import LiveBox, Still


class QuestionBox(LiveBox):
    def __init__(self, lesson: Lesson, question: Question) -> None:
        self.lesson, self.question = lesson, question
        if isinstance(question, Choice):
            layout = {"width": "auto"}
            self.answer = widgets.RadioButtons(options=question.options, value=None, layout=layout)
        else:
            self.answer = widgets.Text(description="Your answer", continuous_update=False)
            self.answer.style.description_width = "initial"
        self.button = widgets.Button(description="Check", layout={"width": "6em"})
        self.feedback = widgets.HTML()
        self.button.on_click(self._check)
        # Enter checks a number. A choice waits for the button, as arrow keys pass over options.
        self.answer.observe(self._clear if isinstance(question, Choice) else self._check, "value")
        prompt, hints = (
            widgets.HTML(page.box(part))
            for part in (page.prompt(question), page.question_help(question))
        )
        super().__init__([prompt, self.answer, self.button, self.feedback, hints])
        self.add_class("lsl-note").add_class("lsl-question")

    def _check(self, _: object) -> None:
        verdict = Verdict("untried", "Give an answer first.")
        if self.answer.value:
            verdict = self.question.judge(self.answer.value)
        self.feedback.value = page.box(page.feedback(verdict), verdict.status)
        self.lesson.record(self.question, verdict.status)

    def _clear(self, _: object) -> None:
        self.feedback.value = ""

    def still(self) -> Still:
        return Still(self.question.title, html=page.still_question(self.question))


class Tally(LiveBox):
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.text = lesson, widgets.HTML(page.tally(lesson))
        super().__init__([self.text])
        lesson.observe(lambda _: setattr(self.text, "value", page.tally(lesson)), "results")

    def still(self) -> Still:
        return Still(f"Your tally for lesson {self.lesson.number}", html=self.text.value)
