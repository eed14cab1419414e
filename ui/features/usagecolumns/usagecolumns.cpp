#include "ui/features/usagecolumns/usagecolumns.h"

#include "ui/kit/painting.h"

#include <QEvent>
#include <QPainter>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Of = UsageQuery::Of;
using State = UsageWatch::State;

constexpr int cpuFigure = 0;
constexpr int usageBarGap = 2 * Metric::step;
constexpr int barWidth = 11 * Metric::step;

std::optional<Of> measuredOf(const ResourceKind &kind)
{
    if (kind.isPods())
        return Of::Pods;
    if (kind.is(u"nodes"))
        return Of::Nodes;
    if (kind.is(u"persistentvolumeclaims"))
        return Of::Claims;
    return {};
}

UsageQuery usageQueryFor(Of of, const ResourceModel::Part &part)
{
    UsageQuery usage{of};
    for (const ResourceQuery &query : part.queries) {
        if (!query.namespaceName.isEmpty())
            usage.namespaces.append(query.namespaceName);
    }
    usage.labelSelector = part.queries.first().labelSelector;
    return usage;
}

double shareOf(int figure, const Amounts &amounts)
{
    return figure == cpuFigure ? amounts.cpu : amounts.memory;
}

} // namespace

UsageColumns::UsageColumns(ResourceBrowser &browser)
    : QObject(&browser)
    , m_table(browser.table())
    , m_rows(browser.rows())
    , m_isOnShow(m_table.isVisible())
{
    m_followTimer.setSingleShot(true);
    m_followTimer.callOnTimeout(this, &UsageColumns::follow);
    // Rows that only fly past are not asked about.
    m_allowanceTimer.setSingleShot(true);
    m_allowanceTimer.setInterval(150);
    m_allowanceTimer.callOnTimeout(this, &UsageColumns::wantAllowances);
    connect(m_table.verticalScrollBar(), &QScrollBar::valueChanged, &m_allowanceTimer, qOverload<>(&QTimer::start));
    connect(&m_rows, &ResourceModel::changed, this, &UsageColumns::followSoon);
    connect(&m_rows, &QAbstractItemModel::modelAboutToBeReset, this, &UsageColumns::startOver);
    connect(&m_table.columns(), &TableColumns::applied, this, &UsageColumns::followSoon);
    m_table.installEventFilter(this);
    startOver();
    m_table.setFigures(this);
}

// The model is reset before it has the first rows of other parts, so no row meets another table's figures.
void UsageColumns::startOver()
{
    if (std::exchange(m_parts, m_rows.parts()) == m_rows.parts())
        return;
    m_feeds.clear();
    const std::optional<Of> of = m_parts.isEmpty() ? std::nullopt : measuredOf(m_parts.first().queries.first().kind);
    if (!of)
        return;
    m_of = *of;
    for (const ResourceModel::Part &part : std::as_const(m_parts)) {
        const Feed &feed = *m_feeds.emplace_back(std::make_unique<Feed>(part.cluster, part.queries.first().kind));
        connect(&feed.watch, &UsageWatch::changed, this, &UsageColumns::showFigures);
        connect(&feed.allowances, &AllowanceCache::changed, m_table.viewport(), qOverload<>(&QWidget::update));
    }
}

// The window's own events count too, so that nothing is polled while it is minimised.
bool UsageColumns::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        m_isOnShow = event->type() == QEvent::Show;
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide || event->type() == QEvent::Resize)
        followSoon();
    return false;
}

// Later, so that rows which have just come are painted first.
void UsageColumns::followSoon()
{
    if (!m_feeds.empty() && !m_followTimer.isActive())
        m_followTimer.start(50);
}

bool UsageColumns::isWanted() const
{
    for (int column = 0; m_isOnShow && column < m_rows.columnCount(); ++column) {
        if (m_rows.columns().at(column).isFigure() && m_table.columns().isShown(column))
            return true;
    }
    return false;
}

void UsageColumns::follow()
{
    startOver();
    const bool wanted = isWanted();
    bool hasChanged = false;
    for (int part = 0; part < std::ssize(m_feeds); ++part) {
        UsageWatch &watch = m_feeds.at(size_t(part))->watch;
        const WatchState list = m_rows.state(part);
        // One of several namespaces may be forbidden.
        const bool isListed =
            list.phase == WatchState::Phase::Live || (list.error && list.error->kind == Error::Kind::Forbidden);
        if (!wanted || (list.error && !isListed)) {
            hasChanged |= wanted && watch.state() != State::Stopped;
            watch.stop();
            m_feeds.at(size_t(part))->allowances.want({});
        } else if (isListed && m_rows.countOf(part) > 0 && watch.state() == State::Stopped) {
            watch.start(m_parts.at(part).cluster, usageQueryFor(m_of, m_parts.at(part)));
            hasChanged = true;
        }
    }
    if (hasChanged)
        showFigures();
    else if (wanted && !m_allowanceTimer.isActive())
        m_allowanceTimer.start();
}

QString UsageColumns::sourceKey(int part) const
{
    return QString::number(int(m_of)) + m_parts.at(part).cluster->id().key();
}

void UsageColumns::showFigures()
{
    const bool hadNone = hasNone();
    for (int part = 0; part < std::ssize(m_feeds); ++part) {
        const State state = m_feeds.at(size_t(part))->watch.state();
        if (state == State::Unavailable)
            m_lacking.insert(sourceKey(part));
        else if (state == State::Live)
            m_lacking.remove(sourceKey(part));
    }
    m_rows.noteNewFigures();
    if (hadNone != hasNone())
        m_table.columns().fit();
    m_table.viewport()->update();
    wantAllowances();
}

bool UsageColumns::hasNone() const
{
    for (int part = 0; part < std::ssize(m_feeds); ++part) {
        if (!m_lacking.contains(sourceKey(part)))
            return false;
    }
    return true;
}

void UsageColumns::wantAllowances()
{
    if (m_of == Of::Claims || m_feeds.empty() || m_parts != m_rows.parts() || !isWanted())
        return;
    QList<QList<TableRow>> wanted(std::ssize(m_feeds));
    const int first = m_table.verticalScrollBar()->value();
    const int end = std::min(first + m_table.viewport()->height() / Metric::row + 1, m_rows.rowCount());
    for (int row = first; row < end; ++row) {
        if (value(cpuFigure, m_rows.partOf(row), m_rows.row(row)))
            wanted[m_rows.partOf(row)].append(m_rows.row(row));
    }
    for (int part = 0; part < wanted.size(); ++part)
        m_feeds.at(size_t(part))->allowances.want(wanted.at(part));
}

QList<RowFigures::Heading> UsageColumns::headings(const ResourceKind &kind) const
{
    const std::optional<Of> of = measuredOf(kind);
    if (!of)
        return {};
    if (*of == Of::Claims)
        return {{u"usage:used"_s, tr("Used")}};
    return {{u"usage:cpu"_s, tr("CPU")}, {u"usage:memory"_s, tr("Memory")}};
}

QString UsageColumns::note(int) const
{
    QStringList lines;
    if (!hasNone() && m_of == Of::Pods)
        lines << tr("The bar ends at the limit, and the tick marks the request.");
    else if (!hasNone() && m_of == Of::Nodes)
        lines << tr("The bar ends at what the node can allocate.");
    else if (!hasNone())
        lines << tr("Only a claim that a running pod has mounted is measured.");
    for (int part = 0; part < std::ssize(m_feeds); ++part) {
        const QString &name = m_parts.at(part).name;
        if (const QString state = m_feeds.at(size_t(part))->watch.stateText(); !state.isEmpty())
            lines << (name.isEmpty() ? state : u"%1: %2"_s.arg(name, state));
    }
    return plainToolTip(lines.join(u'\n'));
}

std::optional<Gauge> UsageColumns::gaugeOf(int figure, int part, const TableRow &row) const
{
    if (part >= std::ssize(m_feeds))
        return {};
    const Feed &feed = *m_feeds.at(size_t(part));
    const UsageFigures &figures = feed.watch.figures();
    if (m_of == Of::Claims) {
        const ClaimUsage *claim = figures.claim(row.namespaceName, row.name);
        return claim ? std::optional(Gauge{claim->usedBytes, 0, claim->capacityBytes}) : std::nullopt;
    }
    Gauge gauge;
    // Figures go by name, and outlive their pod by a minute or so. Without memory, none of its containers is running.
    if (const PodUsage *pod = m_of == Of::Pods ? figures.pod(row.namespaceName, row.name) : nullptr;
        pod && pod->usage.memory > 0 && row.health != Health::Done && (pod->time == 0 || pod->time >= row.created))
        gauge.used = shareOf(figure, pod->usage);
    else if (const NodeUsage *node = m_of == Of::Nodes ? figures.node(row.name) : nullptr)
        gauge.used = shareOf(figure, node->usage);
    else
        return {};
    if (const Allowance *allowance = feed.allowances.of(row.uid)) {
        gauge.request = shareOf(figure, allowance->request);
        gauge.limit = shareOf(figure, allowance->limit);
    }
    return gauge;
}

std::optional<double> UsageColumns::value(int figure, int part, const TableRow &row) const
{
    const std::optional<Gauge> gauge = gaugeOf(figure, part, row);
    if (!gauge)
        return {};
    return m_of == Of::Claims ? gauge->fullness() : std::optional(gauge->used);
}

QString UsageColumns::textOf(int figure, const Gauge &gauge) const
{
    if (m_of == Of::Claims)
        return percentText(gauge.fullness().value_or(0));
    return figure == cpuFigure ? cpuText(gauge.used) : memoryText(gauge.used);
}

QString UsageColumns::descriptionOf(int figure, int part, const TableRow &row) const
{
    const std::optional<Gauge> gauge = gaugeOf(figure, part, row);
    if (!gauge)
        return {};
    const Feed &feed = *m_feeds.at(size_t(part));
    const auto amount = m_of != Of::Claims && figure == cpuFigure ? cpuText : memoryText;
    const auto against = [&](const QString &words, double whole) {
        return words.arg(percentText(gauge->used / whole), amount(whole));
    };
    QStringList lines{tr("%1 used").arg(amount(gauge->used))};
    if (m_of == Of::Claims) {
        lines << against(tr("%1 of the volume's %2"), gauge->limit);
    } else if (m_of == Of::Nodes && gauge->limit > 0) {
        lines << against(tr("%1 of the %2 that it can allocate"), gauge->limit);
    } else if (m_of == Of::Pods && feed.allowances.of(row.uid)) {
        lines << (gauge->request > 0 ? against(tr("%1 of the request of %2"), gauge->request) : tr("No request"));
        lines << (gauge->limit > 0 ? against(tr("%1 of the limit of %2"), gauge->limit) : tr("No limit"));
    }
    if (feed.watch.state() == State::Stale)
        lines << tr("This may be a few minutes old.");
    return lines.join(u'\n');
}

QVariant UsageColumns::data(int figure, int part, const TableRow &row, int role) const
{
    if (role == Qt::DisplayRole) {
        const std::optional<Gauge> gauge = gaugeOf(figure, part, row);
        return gauge ? textOf(figure, *gauge) : QString();
    }
    if (role != Qt::ToolTipRole && role != Qt::AccessibleDescriptionRole)
        return {};
    const QString description = descriptionOf(figure, part, row);
    if (description.isEmpty())
        return {};
    return role == Qt::ToolTipRole ? plainToolTip(description) : description;
}

int UsageColumns::numberRoom(int figure, const QFont &font) const
{
    if (m_of == Of::Claims)
        return numberWidth(font, u"100%"_s);
    return numberWidth(font, figure == cpuFigure ? u"999m"_s : u"1023Mi"_s) + Metric::step;
}

int UsageColumns::width(int figure, const QFont &font) const
{
    return hasNone() ? 0 : numberRoom(figure, font) + usageBarGap + barWidth;
}

void UsageColumns::paint(QPainter &painter, const QRect &area, int figure, int row) const
{
    const int part = m_rows.partOf(row);
    if (part >= std::ssize(m_feeds))
        return;
    const QRect number(area.topLeft(),
                       QSize(std::min(numberRoom(figure, painter.font()), area.width()), area.height()));
    const std::optional<Gauge> gauge = gaugeOf(figure, part, m_rows.row(row));
    if (!gauge) {
        painter.setPen(colourOf(Token::QuietText));
        if (m_lacking.contains(sourceKey(part)))
            paintNumber(painter, number, u"–"_s);
        return;
    }
    const bool isOld = m_rows.isStale(row) || m_feeds.at(size_t(part))->watch.state() == State::Stale;
    painter.setPen(colourOf(isOld ? Token::QuietText : Token::Text));
    paintNumber(painter, number, textOf(figure, *gauge));
    const qreal opacity = painter.opacity();
    painter.setOpacity(isOld ? 0.5 : opacity);
    paintUsageBar(painter, area.adjusted(number.width() + usageBarGap, 0, 0, 0), *gauge);
    painter.setOpacity(opacity);
}

} // namespace Podhatch
