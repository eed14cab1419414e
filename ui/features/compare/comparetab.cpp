#include "ui/features/compare/comparetab.h"

#include "core/base/text.h"
#include "core/threads/threads.h"
#include "ui/kit/diffview.h"
#include "ui/kit/focus.h"
#include "ui/kit/toolrow.h"
#include "ui/views/problemnotice.h"
#include "ui/views/resourcebrowser.h"

#include <QBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto revealId = "compare.reveal";
constexpr auto statusId = "compare.status";

DiffLine lineOfKey(const Comparison::Key &key, const QString &left, const QString &right)
{
    using enum Comparison::Key::Verdict;
    if (key.verdict == OnlyLeft)
        return {DiffLine::Kind::Removed, CompareTab::tr("%1: only in %2").arg(key.name, left)};
    if (key.verdict == OnlyRight)
        return {DiffLine::Kind::Added, CompareTab::tr("%1: only in %2").arg(key.name, right)};
    return {DiffLine::Kind::Same,
            (key.verdict == Same ? CompareTab::tr("%1: the same") : CompareTab::tr("%1: different")).arg(key.name)};
}

} // namespace

CommandGroup CompareTab::commands()
{
    const Command::Run compareAgain = on<CompareTab>([](CompareTab &tab) { tab.compare(); });
    return {
        {.id = revealId,
         .scope = Scope::Manifest,
         .text = tr("Show secret values"),
         .icon = "eye",
         .button = "compareRevealButton",
         .isChecked = false,
         .run = compareAgain},
        {.id = statusId,
         .scope = Scope::Manifest,
         .text = tr("With status"),
         .icon = "info",
         .button = "compareStatusButton",
         .isChecked = false,
         .run = compareAgain},
        {.id = "compare.swap",
         .scope = Scope::Manifest,
         .text = tr("Swap"),
         .icon = "sync",
         .button = "swapButton",
         .run = on<CompareTab>([](CompareTab &tab) {
             tab.m_isSwapped = !tab.m_isSwapped;
             tab.compare();
         })},
        {.id = "compare.reload",
         .scope = Scope::Manifest,
         .text = tr("Load again"),
         .icon = "refresh",
         .keys = "Ctrl+R",
         .button = "compareReloadButton",
         .run = on<CompareTab>([](CompareTab &tab) {
             for (Side &side : tab.m_sides)
                 tab.load(side);
         })},
    };
}

CompareTab::CompareTab(Desk &desk, const ObjectRef &left, const ObjectRef &right)
    : m_desk(desk)
    , m_sides{Side{left}, Side{right}}
    , m_actions(new ActionSet(desk, CommandList{commands()}, this))
    , m_leftLabel((new TextLabel({}, Tone::Bad))->elided())
    , m_rightLabel((new TextLabel({}, Tone::Good))->elided())
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_diff(new DiffView)
    , m_pages(new PageStack)
{
    setObjectName("compareTab");
    m_page->setObjectName("comparePage");
    m_diff->setObjectName("compareDiff");
    m_diff->setAccessibleName(tr("Differences"));
    m_actions->addToMenuOf(*m_diff);
    m_actions->action(revealId)->setVisible(left.kind.is(u"secrets"));
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_diff);
    setFocusProxy(m_pages);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    for (Side &side : m_sides) {
        side.notice = new ProblemNotice(desk, Notice::Form::Banner);
        side.notice->setObjectName("compareNotice");
        layout->addWidget(side.notice);
        for (const auto signal : {&ProblemNotice::retryRequested, &ProblemNotice::worthRetrying})
            connect(side.notice, signal, this, [this, &side] { load(side); });
    }
    layout->addWidget(m_pages, 1);
    for (Side &side : m_sides)
        load(side);
}

QWidget *CompareTab::buildBar()
{
    m_leftLabel->setObjectName("compareLeft");
    m_rightLabel->setObjectName("compareRight");
    auto *sides = new QHBoxLayout(new QWidget);
    sides->setContentsMargins(2 * Metric::step, 0, 2 * Metric::step, 0);
    sides->setSpacing(4 * Metric::step);
    sides->addWidget(m_leftLabel);
    sides->addWidget(m_rightLabel);
    sides->addStretch();
    auto *bar = new ToolRow;
    bar->add(sides->parentWidget(), 1);
    m_actions->addButtonsTo(*bar);
    return bar;
}

// It names no object, since a key could not tell which of the two is meant.
Subject CompareTab::subject() const
{
    return {m_sides.front().object.cluster};
}

QList<ContextId> CompareTab::contexts() const
{
    QList<ContextId> ids{m_sides.front().object.cluster->id()};
    if (!ids.contains(m_sides.back().object.cluster->id()))
        ids.append(m_sides.back().object.cluster->id());
    return ids;
}

QString CompareTab::contextOf(const Side &side) const
{
    return contextName(m_desk.workspace(), side.object.cluster->id());
}

QString CompareTab::description() const
{
    return tr("%1 of %2\ncompared with %3 of %4")
        .arg(placeOf(left().object), contextOf(left()), placeOf(right().object), contextOf(right()));
}

QString CompareTab::labelOf(const Side &side) const
{
    const ObjectRef &one = m_sides.front().object;
    const ObjectRef &other = m_sides.back().object;
    QStringList words;
    if (one.cluster != other.cluster)
        words << contextOf(side);
    if (one.namespaceName != other.namespaceName)
        words << printable(side.object.namespaceName);
    if (one.name != other.name || words.isEmpty())
        words << printable(side.object.name);
    return words.join(u" · "_s);
}

void CompareTab::load(Side &side)
{
    const FocusKeeper keeper(*this);
    delete side.loading;
    side.answer.reset();
    side.notice->hide();
    side.loading = fetchCounterpart(side.object, this)->then([this, &side](const Result<Counterpart> &answer) {
        side.loading.clear();
        side.answer = answer;
        presentAnswer(side);
        compare();
    });
    compare();
}

void CompareTab::presentAnswer(const Side &side)
{
    const Result<Counterpart> &answer = *side.answer;
    if (!answer) {
        Error error = answer.error();
        error.message =
            tr("%1 could not be read from \"%2\". %3").arg(placeOf(side.object), contextOf(side), error.message);
        side.notice->presentError(error, side.object.cluster, {side.object.namespaceName, {}, {}});
    } else if (answer->found == Counterpart::Found::NoKind) {
        side.notice->present("info", Tone::Warning, {},
                             tr("\"%1\" does not serve %2.").arg(contextOf(side), printable(side.object.kind.id())));
    } else if (answer->found == Counterpart::Found::NoObject) {
        side.notice->present("info", Tone::Warning, {},
                             tr("\"%1\" has no %2.").arg(contextOf(side), placeOf(side.object)));
    }
}

// What was on show goes at once, so that it is never taken for the new answer and a Secret is hidden without delay.
void CompareTab::compare()
{
    const FocusKeeper keeper(*this);
    delete m_comparing;
    m_diff->clear();
    m_leftLabel->setText(u"− "_s + labelOf(left()));
    m_rightLabel->setText(u"+ "_s + labelOf(right()));
    QStringList awaited;
    bool hasFailed = false;
    for (const Side &side : m_sides) {
        if (!side.answer)
            awaited << contextOf(side);
        hasFailed |= side.answer && !*side.answer;
    }
    awaited.removeDuplicates();
    if (hasFailed || !awaited.isEmpty()) {
        // Beside a failure, the notice above says it all.
        m_page->present("waiting", Tone::Muted, tr("Loading from %1…").arg(awaited.join(", "_L1)));
        m_pages->setCurrentWidget(hasFailed ? static_cast<QWidget *>(m_diff) : m_page);
        return;
    }
    const Comparison::Options options{m_actions->action(revealId)->isChecked() ? Secrets::Shown : Secrets::Masked,
                                      m_actions->action(statusId)->isChecked()};
    m_comparing = runOnWorker<Comparison>(this, [before = (*left().answer)->json, after = (*right().answer)->json,
                                                 options](Worker &) {
                      return Comparison::of(before, after, options);
                  })->then([this](const Result<Comparison> &comparison) {
        m_comparing.clear();
        if (comparison)
            present(*comparison);
    });
}

void CompareTab::present(const Comparison &comparison)
{
    const FocusKeeper keeper(*this);
    const bool areBothThere =
        std::ranges::all_of(m_sides, [](const Side &side) { return (*side.answer)->found == Counterpart::Found::Yes; });
    if (areBothThere && comparison.lines.isEmpty() && comparison.keys.isEmpty()) {
        m_page->present("passed", Tone::Good, tr("They are the same"),
                        m_actions->action(statusId)->isChecked()
                            ? tr("Names, UIDs, versions and times of creation were left out.")
                            : tr("Names, UIDs, versions, times of creation and the status were left out."));
        m_pages->setCurrentWidget(m_page);
        return;
    }
    QList<DiffView::Part> parts;
    if (!comparison.keys.isEmpty()) {
        parts.append({tr("Values"), {}});
        for (const Comparison::Key &key : comparison.keys)
            parts.last().lines.append(lineOfKey(key, labelOf(left()), labelOf(right())));
        parts.append({comparison.lines.isEmpty() ? tr("They are the same") : tr("Differences"), comparison.lines});
    } else {
        parts.append({{}, comparison.lines});
    }
    m_diff->showParts(parts);
    m_pages->setCurrentWidget(m_diff);
}

} // namespace Podhatch
