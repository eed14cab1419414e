#include "ui/features/details/detailspane.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/datakeys.h"
#include "ui/commands/commandids.h"
#include "ui/features/details/pagebuttons.h"
#include "ui/features/details/pageview.h"
#include "ui/features/details/usagerows.h"
#include "ui/kit/tokens.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Null for what the page does itself.
const char *commandFor(PageLink::Action action)
{
    using enum PageLink::Action;
    static const QMap<PageLink::Action, const char *> commands{
        {Shell, CommandId::shell},
        {DebugCopy, CommandId::debugCopy},
        {Files, CommandId::files},
        {Logs, CommandId::logs},
        {PreviousLogs, CommandId::previousLogs},
        {Forward, CommandId::forward},
        {Yaml, CommandId::yaml},
        {Pods, CommandId::pods},
        {EditKey, CommandId::editKey},
        {Timeline, CommandId::timeline},
        {UndoRollout, CommandId::undoRollout},
        {ResumeRollout, CommandId::resumeRollout},
        {ContextSettings, CommandId::contextSettings},
    };
    return commands.value(action);
}

// How full a node or a claim is comes first. On other pages, usage follows the containers or the pods.
qsizetype placeOfUsage(const ObjectRef &object, const ObjectReport &report)
{
    if (!object.kind.isPods() && !report.ownPods)
        return 1;
    return std::ranges::find(report.sections, Tr::tr("Events"), &PageSection::title) - report.sections.cbegin();
}

} // namespace

DetailsPane::DetailsPane(Desk &desk, QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_head(new PageView(PageView::Form::AsHighAsItsText, this))
    , m_buttons(new PageButtons(desk, this,
                                [this](const Command &) {
                                    Subject subject = m_selection.subject ? m_selection.subject() : Subject();
                                    subject.menuPosition = m_buttons->mapToGlobal(
                                        QPoint(PageLayout::margin, m_buttons->height() + Metric::step));
                                    return subject;
                                }))
    , m_page(new PageView(PageView::Form::Scrolling, this))
{
    setObjectName("detailsPane");
    m_head->setObjectName("detailsHead");
    m_head->setAccessibleName(tr("Selected object"));
    m_page->setObjectName("detailsPage");
    m_page->setAccessibleName(tr("Details"));
    m_page->setAccessibleDescription(tr("Tab goes to the next link, and Enter follows it."));
    setFocusProxy(m_page);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 3 * Metric::step, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_head);
    layout->addSpacing(Metric::step);
    layout->addWidget(m_buttons);
    layout->addSpacing(3 * Metric::step);
    layout->addWidget(m_page, 1);

    for (PageView *view : {m_head, m_page})
        connect(view, &PageView::linkFollowed, this, &DetailsPane::follow);
    connect(&desk.workspace().settings(), &Settings::changed, this, [this](const QString &key) {
        if (key == Prometheus::settingsKey)
            followPrometheus();
    });
    m_loadingTimer.setSingleShot(true);
    m_loadingTimer.callOnTimeout(this, [this] { m_page->showPage(noteRows(tr("Loading…"))); });
}

DetailsPane::~DetailsPane() = default;

void DetailsPane::showSelection(const TableSelection &selection)
{
    const TableSelection before = std::exchange(m_selection, selection);
    if (before.object != selection.object || before.count != selection.count || before.kind != selection.kind) {
        followSelection();
        return;
    }
    if (m_loader) {
        m_loader->setKinds(selection.kinds);
        if (before.revision != selection.revision)
            m_loader->noteChange();
    }
    if (before.kind.verbs != selection.kind.verbs) // Discovery has told more of the kind.
        drawHead();
}

// Nothing is fetched for a page that nobody sees.
void DetailsPane::followSelection()
{
    if (m_loader) {
        m_lastingFolds = m_loader->opened();
        m_lastingFolds.removeIf([](const QString &fold) { return !fold.startsWith(ObjectReport::lastingFold); });
    }
    m_loader.reset();
    m_usage.reset();
    m_loadingTimer.stop();
    if (m_selection.object && isVisible()) {
        m_loader = std::make_unique<PageLoader>(*m_selection.object, m_selection.kinds, m_lastingFolds);
        m_usage = std::make_unique<ObjectUsage>(*m_selection.object);
        followPrometheus();
        connect(m_loader.get(), &PageLoader::changed, this, [this] {
            m_usage->setObject(m_loader->json(), m_loader->report()->ownPods);
            drawPage();
        });
        connect(m_usage.get(), &ObjectUsage::changed, this, &DetailsPane::drawPage);
        m_loadingTimer.start(300);
        m_page->showPage({});
    } else {
        m_page->showPage(noteRows(m_selection.count > 1 ? tr("Select one row to see its details and events.")
                                                        : tr("Select a row to see its details and events.")));
    }
    m_head->showPage({});
    drawHead();
}

void DetailsPane::drawHead()
{
    const ObjectReport report = m_loader ? m_loader->report().value_or(ObjectReport()) : ObjectReport();
    const int room = std::max(width() - 2 * PageLayout::margin - Metric::step, 100);
    const auto elided = [this](const QString &text, int most) {
        return fontMetrics().elidedText(bounded(text, 200), Qt::ElideMiddle, most);
    };
    // This line never wraps, since the owner comes late and the buttons must not move.
    const QString kind = elided(m_selection.object ? printable(m_selection.kind.kind) : m_selection.kind.title(),
                                report.owner.text.isEmpty() ? room : room / 2);
    Phrase origin{PageSpan::quiet(kind)};
    if (!report.owner.text.isEmpty()) {
        //: The owner follows: "Pod of deployment/web"
        const QString lead = tr("%1 of ").arg(kind);
        origin = {PageSpan::quiet(lead), report.owner};
        origin.last().text = elided(report.owner.text, room - fontMetrics().horizontalAdvance(lead));
    }
    PageSpan name = PageSpan::quiet(tr("Nothing selected"));
    if (m_selection.object)
        name = PageSpan::plain(elided(printable(m_selection.object->name), 2 * room));
    else if (m_selection.count > 1)
        name = PageSpan::plain(tr("%L1 rows are selected").arg(m_selection.count));
    m_head->updatePage({{u"origin"_s, {.value = origin}}, {u"name"_s, {.value = {name}}, PageRow::Look::Name, 2}});

    const PageLink::Action usual = KindDescription::of(m_selection.kind).likelyAction;
    m_buttons->offer(m_selection.kind, m_selection.count, commandFor(usual),
                     commandFor(report.likelyAction.value_or(usual)));
}

void DetailsPane::drawPage()
{
    m_loadingTimer.stop();
    drawHead();
    const ObjectReport report = m_loader->report().value_or(ObjectReport());
    m_page->updatePage(
        rowsOf(report, m_loader->opened(), usageRows(*m_usage), placeOfUsage(m_loader->object(), report)));
}

void DetailsPane::followPrometheus()
{
    if (!m_loader)
        return;
    m_usage->setPrometheus(Prometheus::of(m_desk.workspace().settings(), m_loader->object().cluster->id()), m_range);
    if (m_loader->report())
        drawPage();
}

void DetailsPane::follow(const PageLink &link)
{
    if (!m_loader)
        return;
    ObjectRef object = link.object.value_or(m_loader->object());
    object.cluster = m_loader->object().cluster;
    if (const char *id = commandFor(link.action)) {
        Subject subject = Subject::of({object}, link.container).from(m_selection.subject().origin);
        if (link.action == PageLink::Action::Files)
            subject.folder = link.argument.toUtf8();
        else if (link.action == PageLink::Action::Forward)
            subject.port = link.argument;
        else
            subject.dataKey = link.argument;
        m_desk.run(id, subject);
    } else if (link.action == PageLink::Action::Toggle) {
        m_loader->toggle(link.argument);
    } else if (link.action == PageLink::Action::Retry) {
        m_loader->retry();
    } else if (link.action == PageLink::Action::RetryUsage) {
        m_usage->retry();
    } else if (link.action == PageLink::Action::ChartRange) {
        m_range.length = link.argument.toInt();
        followPrometheus();
    } else if (link.action == PageLink::Action::CopyKey) {
        copyKey(link.argument);
    } else {
        emit objectRequested(object);
    }
}

void DetailsPane::copyKey(const QString &name)
{
    for (const DataKey &key : DataKey::allOf(m_loader->json())) {
        if (key.name != name)
            continue;
        QGuiApplication::clipboard()->setText(key.text().value_or(QString::fromLatin1(key.value.toBase64())));
        QToolTip::showText(m_page->viewport()->mapToGlobal(m_page->cursorRect().center()), tr("Copied"), m_page, {},
                           1500);
    }
}

QString DetailsPane::plainText() const
{
    return m_head->toPlainText() + u'\n' + m_page->toPlainText();
}

void DetailsPane::showEvent(QShowEvent *)
{
    if (!m_loader) {
        followSelection();
        return;
    }
    m_loader->setPaused(false);
    m_usage->setPaused(false);
}

void DetailsPane::hideEvent(QHideEvent *)
{
    if (!m_loader)
        return;
    m_loader->setPaused(true);
    m_usage->setPaused(true);
}

void DetailsPane::resizeEvent(QResizeEvent *)
{
    drawHead();
}

void DetailsPane::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(rect(), colourOf(Token::Panel));
}

} // namespace Podhatch
