#include "ui/features/browser/detailspane.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/events.h"
#include "ui/commands/commandids.h"
#include "ui/views/resourcetable.h"

#include <QEvent>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// All text enters the markup through this.
QString toned(const QString &text, Tone tone = Tone::Text)
{
    return u"<span style='color:%1'>%2</span>"_s.arg(colourOf(tone).name(), bounded(text, 1200).toHtmlEscaped());
}

QString dotFor(Health health)
{
    return health == Health::Unknown ? QString() : toned(u"● "_s, toneOf(health));
}

QString headingHtml(const QString &title, Health health = Health::Unknown)
{
    return u"<p style='margin-top:12px;margin-bottom:2px'>%1<b>%2</b></p>"_s.arg(dotFor(health), toned(title));
}

QString lineHtml(const QString &html)
{
    return u"<p style='margin-top:2px;margin-bottom:2px'>%1</p>"_s.arg(html);
}

} // namespace

DetailsPane::DetailsPane(Desk &desk, QWidget *parent)
    : QTextBrowser(parent)
    , m_desk(desk)
{
    setObjectName("detailsPane");
    setAccessibleName(tr("Details"));
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setAcceptDrops(false);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(12);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl &url) {
        if (const std::function<void()> action = m_links.value(url.path().toInt()))
            action();
    });
    connect(&m_events, &ResourceModel::changed, this,
            [this] { m_clock.start(std::min(m_clock.remainingTime() < 0 ? 50 : m_clock.remainingTime(), 50)); });
    connect(&m_events, &QAbstractItemModel::modelReset, this,
            [this] { m_events.sort(m_events.columnNamed(u"Last Seen"), Qt::AscendingOrder); });
    m_fetchTimer.setSingleShot(true);
    m_fetchTimer.callOnTimeout(this, &DetailsPane::fetch);
    m_clock.setSingleShot(true);
    m_clock.callOnTimeout(this, [this] { textCursor().hasSelection() ? m_clock.start(1000) : render(); });
}

void DetailsPane::showObject(const ClusterPtr &cluster, const ObjectRef &object, size_t revision)
{
    const bool isAnother = cluster != m_cluster || object != m_object;
    if (isAnother) {
        showNothing({});
        m_cluster = cluster;
        m_object = object;
        render();
    }
    // The pause lets a held arrow key pass over rows without a request for each.
    if ((std::exchange(m_revision, revision) != revision || isAnother) && !m_fetchTimer.isActive())
        m_fetchTimer.start(isAnother ? 60 : 250);
}

void DetailsPane::showNothing(const QString &reason)
{
    if (std::exchange(m_reason, reason) == reason && !m_cluster)
        return;
    delete m_fetch;
    m_fetchTimer.stop();
    m_cluster.reset();
    m_json.reset();
    m_eventQueries.clear();
    m_events.clear();
    render();
}

void DetailsPane::fetch()
{
    delete m_fetch;
    m_fetch = fetchObject(m_object, this)->then([this](const Result<QJsonObject> &json) {
        m_json = json;
        if (!json && json.error().isTransient())
            m_fetchTimer.start(5000);
        if (json)
            watchEvents(*json);
        render();
    });
    if (m_eventQueries.isEmpty())
        watchEvents({});
}

void DetailsPane::watchEvents(const QJsonObject &json)
{
    if (const QList<ResourceQuery> queries = eventsAbout(m_object, json);
        std::exchange(m_eventQueries, queries) != queries)
        m_events.watch(m_cluster, queries);
}

void DetailsPane::changeEvent(QEvent *event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        m_clock.start(0);
}

void DetailsPane::render()
{
    m_links.clear();
    const ObjectReport report = m_json && *m_json ? ObjectReport::of(**m_json) : ObjectReport();
    const QString html =
        m_cluster ? headHtml(report.health) + reportHtml(report) : lineHtml(toned(m_reason, Tone::Muted));
    if (std::exchange(m_html, html) != html) {
        const int position = verticalScrollBar()->value();
        setHtml(html);
        verticalScrollBar()->setValue(position);
    }
    if (m_cluster)
        m_clock.start(5000); // For the ages.
}

QString DetailsPane::link(const QString &text, std::function<void()> action)
{
    m_links.append(std::move(action));
    return u"<a href='do:%1' style='text-decoration:none'>%2</a>"_s.arg(m_links.size() - 1)
        .arg(toned(text, Tone::Accent));
}

QString DetailsPane::commandLink(const QString &text, const char *id, const Subject &subject)
{
    return link(text, [this, id, subject] { m_desk.run(id, subject.from(this)); });
}

QString DetailsPane::headHtml(Health health)
{
    QStringList parts{toned(printable(m_object.kind.kind), Tone::Muted)};
    if (const std::optional<Owner> owner = m_json && *m_json ? ownerOf(**m_json) : std::nullopt) {
        const QString name = printable(QString(owner->kind.toLower() + u'/' + owner->name));
        parts.first() = toned(tr("%1 of %2"), Tone::Muted).arg(parts.first(), link(name, [this] {
                                                                   emit ownerRequested(m_object);
                                                               }));
    }
    if (hasPods(m_object.kind))
        parts.append(link(tr("Show its pods"), [this] { emit podsRequested(m_object); }));
    return u"<p style='margin:0;font-size:large'>%1<b>%2</b></p>"_s.arg(dotFor(health),
                                                                        toned(bounded(printable(m_object.name), 260)))
         + lineHtml(parts.join(toned(u" · "_s, Tone::Muted)));
}

QString DetailsPane::reportHtml(const ObjectReport &report)
{
    if (!m_json)
        return {};
    if (!*m_json)
        return lineHtml(toned(m_json->error().text(), Tone::Warning)) + eventsHtml();
    QString html;
    for (const QString &trouble : report.troubles) {
        html +=
            u"<table width='100%' cellpadding='7' cellspacing='0' style='margin-top:6px' bgcolor='%1'><tr><td>%2</td></tr></table>"_s
                .arg(blend(palette().color(QPalette::Base),
                           colourOf(report.health == Health::Bad ? Tone::Bad : Tone::Warning), 0.16)
                         .name(),
                     toned(trouble));
    }
    for (const ObjectReport::Section &section : report.sections) {
        if (report.troubles.isEmpty() || section.health != Health::Bad || !section.hasRestarted)
            continue;
        html += lineHtml(commandLink(tr("Read the log of %1").arg(printable(section.container)), CommandId::logs,
                                     Subject::of({m_object}, section.container)));
    }
    for (const ObjectReport::Section &section : report.sections) {
        html += section.title.isEmpty() ? QString() : headingHtml(section.title, section.health);
        if (!section.container.isEmpty()) {
            const auto offer = [&](const QString &text, const char *id) {
                return commandLink(text, id, Subject::of({m_object}, section.container));
            };
            QStringList offers{offer(tr("Log"), CommandId::logs)};
            if (section.hasRestarted)
                offers << offer(tr("Previous log"), CommandId::previousLogs);
            if (section.isRunning)
                offers << offer(tr("Shell"), CommandId::shell) << offer(tr("Files"), CommandId::files);
            html += lineHtml(offers.join(toned(u" · "_s, Tone::Muted)));
        }
        html += "<table width='100%' cellspacing='0' cellpadding='1' style='margin-top:2px'>"_L1;
        for (const ObjectReport::Fact &fact : section.facts) {
            QString value = dotFor(fact.health);
            if (fact.source) {
                const ObjectRef source{m_cluster, fact.source->kind, m_object.namespaceName, fact.source->name};
                value += commandLink(fact.value, CommandId::yaml, Subject::of({source}));
            } else {
                value += toned(fact.value);
            }
            html += fact.label.isEmpty() ? u"<tr><td>%1</td></tr>"_s.arg(value)
                                         : u"<tr><td width='%1'>%2</td><td>%3</td></tr>"_s.arg(
                                             QString::number(fontMetrics().averageCharWidth() * 13),
                                             toned(fact.label, Tone::Muted), value);
        }
        html += "</table>"_L1;
    }
    return html + eventsHtml();
}

QString DetailsPane::eventsHtml() const
{
    QString html = headingHtml(tr("Events"));
    const WatchState state = m_events.state();
    if (state.error)
        html += lineHtml(toned(state.error->kind == Error::Kind::Forbidden ? state.error->advice : state.error->message,
                               Tone::Muted));
    else if (m_events.rowCount() == 0 && state.phase == WatchState::Phase::Live)
        html += lineHtml(toned(tr("None lately."), Tone::Muted));
    for (int row = 0; row < std::min(m_events.rowCount(), 40); ++row) {
        const auto cell = [&](QStringView name) {
            return m_events.index(row, m_events.columnNamed(name)).data().toString();
        };
        html += lineHtml(
            toned(bounded(cell(u"Reason"), 130), isUnhealthy(m_events.health(row)) ? Tone::Warning : Tone::Text)
            + toned(tr(" · %1 ago").arg(cell(u"Last Seen")), Tone::Muted) + "<br>"_L1
            + toned(bounded(cell(u"Message"), 600), Tone::Muted));
    }
    return html;
}

} // namespace Podhatch
