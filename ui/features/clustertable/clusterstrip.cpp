#include "ui/features/clustertable/clusterstrip.h"

#include "core/base/text.h"
#include "ui/kit/focus.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QPainter>
#include <QPushButton>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int stripMargin = 2 * Metric::step;
constexpr int leastPerCluster = 150;

QString troubleWord(const Error &error, const ResourceKind &kind)
{
    using enum Error::Kind;
    switch (error.kind) {
    case Unreachable:
        return ClusterStrip::tr("unreachable");
    case ConnectionLost:
        return ClusterStrip::tr("connection lost");
    case ProxyUnreachable:
        return ClusterStrip::tr("proxy unreachable");
    case ProxyRefused:
        return ClusterStrip::tr("refused by the proxy");
    case ProxyLogin:
        return ClusterStrip::tr("needs a password");
    case Login:
    case Unauthorized:
        return ClusterStrip::tr("needs a login");
    case Unapproved:
        return ClusterStrip::tr("needs a review");
    case Certificate:
        return ClusterStrip::tr("not secure");
    case Forbidden:
        return ClusterStrip::tr("not allowed");
    case NotFound:
        return ClusterStrip::tr("lacks %1").arg(printable(kind.resource));
    default:
        return ClusterStrip::tr("failed");
    }
}

} // namespace

ClusterStrip::ClusterStrip(Desk &desk, Together &together)
    : QWidget(&together.browser())
    , m_desk(desk)
    , m_together(together)
    , m_browser(together.browser())
    , m_connect(new QPushButton(tr("Connect"), this))
    , m_alone(toolButton("close", desk.command(Together::aloneId).text, "aloneButton"))
{
    setObjectName("clusterStrip");
    m_connect->setObjectName("connectTogetherButton");
    makePrimary(*m_connect);
    m_alone->setParent(this);
    connect(m_connect, &QPushButton::clicked, this, [this] { m_together.show(m_together.chosen()); });
    connect(m_alone, &QToolButton::clicked, &together, &Together::showAlone);
    connect(&together, &Together::changed, this, &ClusterStrip::rebuild);
    connect(&m_browser.rows(), &ResourceModel::changed, this, &ClusterStrip::showStates);
    rebuild();
}

ClusterPtr ClusterStrip::clusterOf(const ContextId &id) const
{
    for (const ResourceModel::Part &part : m_browser.rows().parts()) {
        if (part.cluster->id() == id)
            return part.cluster;
    }
    return {};
}

void ClusterStrip::rebuild()
{
    const FocusKeeper keeper(m_browser);
    for (const auto &[id, button] : std::exchange(m_clusters, {}))
        delete button;
    for (const ContextId &id : QList{m_browser.cluster()->id()} + m_together.chosen()) {
        QToolButton *button = toolButton("dot", {}, "clusterState");
        button->setParent(this);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->show();
        connect(button, &QToolButton::clicked, this, [this, id] {
            if (const ClusterPtr cluster = clusterOf(id))
                m_browser.explain(cluster);
        });
        m_clusters.emplaceBack(id, button);
    }
    m_connect->setVisible(m_together.isWaiting());
    setHidden(!m_together.isOn());
    showStates();
    arrange();
    orderTabStops();
}

void ClusterStrip::showStates()
{
    if (!m_together.isOn())
        return;
    const ResourceModel &rows = m_browser.rows();
    bool hasChanged = false;
    for (const auto &[id, button] : std::as_const(m_clusters)) {
        const int part = m_browser.partOf(clusterOf(id));
        const WatchState state = part < 0 ? WatchState() : rows.state(part);
        QString word = tr("connecting");
        if (part < 0)
            word = m_together.isWaiting() ? tr("not connected") : tr("not in this list");
        else if (state.error)
            word = troubleWord(*state.error, m_browser.place().kind);
        else if (state.phase == WatchState::Phase::Live)
            word = u"%L1"_s.arg(rows.countOf(part));
        const QString name = contextName(m_desk.workspace(), id);
        const QString text = withoutMnemonics(u"%1 · %2"_s.arg(name, word));
        const QString about = state.error ? state.error->message : printable(id.server);
        if (button->text() == text && button->accessibleDescription() == about)
            continue;
        hasChanged = true;
        button->setText(text);
        button->setAccessibleName(u"%1, %2"_s.arg(name, word));
        button->setAccessibleDescription(about);
        button->setToolTip(plainToolTip(u"%1 · %2\n%3"_s.arg(name, word, about)));
        button->setIcon(icon(state.error ? "warning" : "dot", part < 0 ? Tone::Muted : toneOf(state)));
    }
    if (hasChanged)
        arrange();
}

// The lines share the clusters evenly. Where one is too short, its widest buttons give way first.
void ClusterStrip::arrange()
{
    int right = width() - stripMargin - Metric::control;
    m_alone->setGeometry(right, 0, Metric::control, Metric::control);
    if (!m_connect->isHidden()) {
        right -= m_connect->sizeHint().width() + Metric::step;
        m_connect->setGeometry(right, 0, m_connect->sizeHint().width(), Metric::control);
    }
    const int room = std::max(right - 2 * stripMargin, leastPerCluster);
    const int count = std::max(int(m_clusters.size()), 1);
    const int lines = (count + room / leastPerCluster - 1) / (room / leastPerCluster);
    const int perLine = (count + lines - 1) / lines;
    for (int line = 0; line < lines; ++line) {
        const auto clusters = m_clusters.mid(qsizetype(line) * perLine, perLine);
        const auto widthWith = [&clusters](int most) {
            int sum = 0;
            for (const auto &[id, button] : clusters)
                sum += std::min(button->sizeHint().width(), most);
            return sum;
        };
        int most = room;
        while (widthWith(most) > room)
            most -= 2 * Metric::step;
        int left = stripMargin;
        for (const auto &[id, button] : clusters) {
            button->setGeometry(left, line * Metric::control, std::min(button->sizeHint().width(), most),
                                Metric::control);
            left += button->width();
        }
    }
    setFixedHeight(lines * Metric::control + Metric::step + 1);
}

// Tab reaches these just before the table.
void ClusterStrip::orderTabStops()
{
    const QWidget *table = &m_browser.table();
    QWidget *previous = table->previousInFocusChain();
    while (previous != table
           && (isAncestorOf(previous) || previous->focusProxy() || (previous->focusPolicy() & Qt::TabFocus) == 0))
        previous = previous->previousInFocusChain();
    if (previous->window() != window())
        return;
    for (const auto &[id, button] : std::as_const(m_clusters))
        setTabOrder(std::exchange(previous, button), button);
    setTabOrder(previous, m_connect);
    setTabOrder(m_connect, m_alone);
}

void ClusterStrip::resizeEvent(QResizeEvent *)
{
    arrange();
}

void ClusterStrip::showEvent(QShowEvent *)
{
    orderTabStops();
}

void ClusterStrip::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Token::Page));
    painter.fillRect(0, height() - 1, width(), 1, colourOf(Token::Line));
}

} // namespace Podhatch
