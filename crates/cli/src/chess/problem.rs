//! Solving one problem, twin by twin, and turning each finished task into output.

use std::borrow::Cow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use fairyland_grid::Stop;
use fairyland_popeye::internal::{Closing, Page, Settings, Transcript, settings, summary};
use fairyland_popeye::{Problem, Twin};
use fairyland_prover::internal::{Job, Sink, StoredResult, TaskResult, prepare, too_many_moves};
use fairyland_prover::{Limits, Node, Phase, Section, Solution};
use fairyland_source::{Error, Fault};

use super::desk::Event;
use super::json::Document;
use super::ledger::{Place, record_line};
use super::numbering::Numbering;
use super::{Context, Format, locked};

/// Until a problem has run this long, its output waits in the buffer.
const PATIENCE: Duration = Duration::from_millis(20);

/// One go at a problem.
pub struct Attempt<'a> {
    context: &'a Context<'a>,
    number: usize,
    problem: &'a Problem,
    settings: &'a Settings,
    emit: &'a (dyn Fn(Event) + Sync),
    started: Instant,
    /// Due on Ctrl-C or at the time limit, but not at the problem's own `MaxTime`.
    interrupt: Stop,
    /// Whether it has the machine to itself, and so shows its progress.
    is_alone: bool,
    output: Mutex<Output<'a>>,
}

#[derive(Default)]
struct Output<'a> {
    transcript: Option<Transcript<'a>>,
    document: Option<Document<'a>>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(
        context: &'a Context<'a>,
        number: usize,
        problem: &'a Problem,
        emit: &'a (dyn Fn(Event) + Sync),
    ) -> Self {
        let stop = &context.stop;
        let interrupt = context.time_limit.map_or_else(|| stop.clone(), |limit| stop.after(limit));
        let (settings, started, output) = (settings(problem), Instant::now(), Mutex::default());
        Self {
            context,
            number,
            problem,
            settings,
            emit,
            started,
            interrupt,
            is_alone: true,
            output,
        }
    }

    pub fn run(self) {
        self.solve(&self.limits(1));
    }

    /// Runs beside others, on a share of the memory. False if `time` was not enough.
    pub fn run_within(mut self, time: Duration, sharers: usize) -> bool {
        self.is_alone = false;
        let mut limits = self.limits(sharers);
        limits.stop = limits.stop.after(time);
        self.solve(&limits) == Closing::Finished || !limits.stop.is_due()
    }

    fn limits(&self, sharers: usize) -> Limits {
        let (run, mut limits) = (self.context.run, Limits::default());
        let max_time = self.settings.max_time.or(run.max_time);
        limits.stop =
            max_time.map_or_else(|| self.interrupt.child(), |it| self.interrupt.after(it));
        limits.memory = run.memory.unwrap_or(limits.memory) / sharers;
        if run.ledger.only_recalls() {
            limits.stop.request();
        }
        limits
    }

    fn solve(&self, limits: &Limits) -> Closing {
        let format = self.context.run.format;
        let is_text = matches!(format, Format::Text | Format::TimedText);
        (self.emit)(Event::Start(self.settings.protocol.clone().filter(|_| is_text)));
        self.problem.warnings().iter().for_each(|doubt| (self.emit)(Event::Warning(doubt.clone())));
        let (mut closing, mut first_moves) = (Closing::Finished, 0);
        for (index, twin) in self.problem.twins().iter().enumerate() {
            match self.twin((self.number, index), twin, limits, &mut first_moves) {
                Ok(true) => {}
                Ok(false) => closing = Closing::Partial,
                Err(error) => {
                    (self.emit)(Event::Error(error));
                    if twin.label().is_none() {
                        return Closing::Finished;
                    }
                    self.open(twin, Solution::default());
                    closing = Closing::Partial;
                }
            }
        }
        self.close(closing);
        closing
    }

    /// Solves a twin, and says whether nothing cut that short.
    fn twin(
        &self,
        place: Place,
        twin: &'a Twin,
        limits: &Limits,
        first_moves: &mut usize,
    ) -> Result<bool, Error> {
        let Context { run, solver, progress, .. } = self.context;
        let mut task = Cow::Borrowed(twin.problem());
        if run.plain {
            task.to_mut().options.plain = true;
        }
        let mut job = prepare(solver, &task).map_err(|error| self.blame(twin, error))?;
        run.ledger.narrow(place, &mut job);
        let blank = job.blank_solution();
        self.judge(twin, &blank)?;
        let known = run.ledger.recall(place, &job)?;

        let numbering = Numbering::new(job.tasks(), &blank.sections, first_moves);
        let Settings { start_move, last_move, .. } = *self.settings;
        let range = start_move.unwrap_or(1)..=last_move.unwrap_or(usize::MAX);
        let wanted = |task| numbering.is_in(task, &range) && job.is_ours(task);
        let tasks = || 0..job.tasks().len();
        let sections = blank.sections.clone();
        self.open(twin, blank);
        if self.is_alone {
            let is_counted = |&task: &usize| wanted(task) && numbering.shown(task).is_some();
            let done = known.iter().map(|result| result.task).filter(is_counted).count();
            progress.start(twin.label(), done, tasks().filter(is_counted).count());
        }
        let listener =
            Listener { attempt: self, place, twin, job: &job, sections, numbering: &numbering };
        let is_whole = job.resume(limits, &wanted, known, &listener);
        progress.end();
        let complete = is_whole && tasks().all(|task| numbering.is_in(task, &range));
        if let Some(solution) = locked(&self.output).document.as_mut().and_then(Document::solution)
        {
            solution.complete = complete;
        }
        Ok(complete)
    }

    /// Refuses a twin that has nothing legal to solve, and passes on any doubts about it.
    fn judge(&self, twin: &Twin, blank: &Solution) -> Result<(), Error> {
        let mut play = blank.sections.iter().filter(|section| section.phase != Phase::SetPlay);
        let all_are_illegal = blank.sections.iter().all(|section| section.illegal);
        if let Some(section) = play.find(|section| section.illegal) {
            let (mover, other) = (section.side, !section.side);
            let error = self.blame(twin, format!("{other} is in check with {mover} to move"));
            if all_are_illegal {
                return Err(error);
            }
            (self.emit)(Event::Warning(error));
        }
        blank
            .warnings
            .iter()
            .for_each(|doubt| (self.emit)(Event::Warning(self.blame(twin, doubt))));
        Ok(())
    }

    fn blame(&self, twin: &Twin, cause: impl ToString) -> Error {
        self.context.source.locate(Fault::new(twin.span(), cause.to_string()))
    }

    fn open(&self, twin: &'a Twin, blank: Solution) {
        let (mut output, mut text) = (locked(&self.output), String::new());
        match self.context.run.format {
            Format::Json => {
                let document =
                    output.document.get_or_insert_with(|| Document::new(self.problem, self.emit));
                document.twin(twin, blank);
            }
            Format::Part => {}
            Format::Text | Format::TimedText => {
                let start = || Transcript::start(&mut text, self.problem);
                output.transcript.get_or_insert_with(start).twin(&mut text, twin, blank.sections);
                self.print(text);
            }
        }
        (self.emit)(Event::Flush);
    }

    fn close(&self, closing: Closing) {
        let is_stopped = self.interrupt.is_due() || self.context.run.ledger.was_stopped();
        let is_incomplete = closing == Closing::Partial && is_stopped;
        let (mut output, mut text) = (locked(&self.output), String::new());
        if let Some(transcript) = output.transcript.take() {
            let closing = if is_incomplete { Closing::Interrupted } else { closing };
            transcript.close(&mut text, closing, self.time());
            self.print(text);
        } else if let Some(document) = output.document.take() {
            document.close();
        }
        if is_incomplete {
            (self.emit)(Event::Incomplete);
        }
    }

    fn print(&self, text: String) {
        (self.emit)(Event::Text(text));
    }

    fn time(&self) -> Option<Duration> {
        (self.context.run.format == Format::TimedText).then(|| self.started.elapsed())
    }
}

/// Hears of the tasks of one twin.
struct Listener<'a, 'b> {
    attempt: &'b Attempt<'a>,
    place: Place,
    twin: &'b Twin,
    job: &'b Job<'b>,
    sections: Vec<Section>,
    numbering: &'b Numbering,
}

impl Sink for Listener<'_, '_> {
    fn wants_news(&self) -> bool {
        self.attempt.is_alone && self.attempt.context.progress.is_shown()
    }

    fn proved(&self, section: usize, solution: &Node) {
        let Attempt { context, problem, .. } = self.attempt;
        context.progress.announce(&summary(problem, self.twin, &self.sections[section], solution));
    }

    fn finished(&self, result: &TaskResult) {
        let Attempt { context, emit, is_alone, .. } = self.attempt;
        if let Err(error) = context.run.ledger.save(self.place, self.job, result) {
            emit(Event::Error(error));
        }
        if *is_alone && self.numbering.shown(result.task).is_some() {
            context.progress.advance();
        }
    }

    fn overflowed(&self) {
        self.attempt.context.run.ledger.note_overflow();
        (self.attempt.emit)(Event::Error(self.attempt.blame(self.twin, too_many_moves())));
    }

    fn release(&self, result: TaskResult) {
        let attempt = self.attempt;
        let mut output = locked(&attempt.output);
        if let Some(transcript) = &mut output.transcript {
            Page::pass_on(&mut |text| attempt.print(text), |page| {
                if let Some(number) = self.numbering.shown(result.task)
                    && attempt.settings.move_numbers
                    && let Some(first) = self.job.first_move(&self.job.tasks()[result.task])
                {
                    transcript.move_number(page, result.section, (number, &first), attempt.time());
                }
                let outlook = (&result.threats[..], result.zugzwang);
                transcript.play(page, result.section, outlook, &result.moves);
            });
        } else if let Some(solution) = output.document.as_mut().and_then(Document::solution) {
            result.add_to(solution);
        } else {
            let stored = StoredResult::new(self.job, &result);
            drop(result);
            attempt.print(record_line(self.place, stored));
            attempt.context.run.ledger.count_record();
        }
        if attempt.is_alone && attempt.started.elapsed() > PATIENCE {
            (attempt.emit)(Event::Flush);
        }
    }
}
