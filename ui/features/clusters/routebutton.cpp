#include "ui/features/clusters/routebutton.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/cluster/discovery.h"
#include "core/threads/threads.h"
#include "ui/kit/navigationlook.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int routeMarkRoom = 4 * Metric::step;

struct Sounding
{
    QString version;
    qint64 milliseconds = 0;
};

// The first request may have to connect, so the second is timed. Both run on the I/O thread, where no drawing delays
// them.
Job<Sounding> *sound(const ClusterPtr &cluster, QObject *owner)
{
    return runOnIoThread<Sounding>(owner, [cluster](QObject *scope) {
        auto *job = new Job<Sounding>(scope);
        fetchVersion(cluster, job)->thenOrFail(job, [cluster, job](const QString &) {
            QElapsedTimer clock;
            clock.start();
            fetchVersion(cluster, job)->thenOrFail(job, [job, clock](const QString &version) {
                job->finish(Sounding{version, clock.elapsed()});
            });
        });
        return job;
    });
}

// The place in the route where it breaks, or -1 if the error does not tell.
qsizetype brokenStop(const Error &error, const Route &route)
{
    using Kind = Error::Kind;
    if (error.failedStop >= 0)
        return error.failedStop;
    if (QList{Kind::ProxyUnreachable, Kind::ProxyLogin, Kind::ProxyRefused}.contains(error.kind))
        return route.hops.size() == 1 ? 0 : -1;
    // A hop's own certificate fails while dialling, so this one came through the whole route.
    if (error.kind == Kind::Certificate || (route.isDirect() && error.kind == Kind::Unreachable))
        return route.hops.size();
    return -1;
}

QString wordForMark(Tone mark)
{
    if (mark == Tone::Good)
        return RouteButton::tr("works");
    return mark == Tone::Bad ? RouteButton::tr("fails") : RouteButton::tr("not known");
}

} // namespace

RouteButton::RouteButton(QWidget *parent)
    : QAbstractButton(parent)
{
    setObjectName("routeLabel");
    setAccessibleName(tr("Route; opens the connection doctor"));
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    refresh();
}

void RouteButton::setCluster(const ClusterPtr &cluster)
{
    m_cluster = cluster;
    m_scope = std::make_unique<QObject>();
    m_route.reset();
    m_state = {};
    m_failure.reset();
    m_hasAnswered = false;
    m_version.clear();
    m_latency.reset();
    if (cluster) {
        connect(cluster.get(), &Cluster::reconnectWanted, m_scope.get(), [this] { lookUpRoute(); });
        lookUpRoute();
    }
    refresh();
}

void RouteButton::lookUpRoute()
{
    delete m_lookup;
    m_lookup = m_cluster->route(m_scope.get())->then([this, before = m_state](const Result<Route> &route) {
        const bool isAnother = m_route && (!route || route->summary() != m_route->summary());
        m_route = route ? std::optional(*route) : std::nullopt;
        // What the table last said was about the route before.
        if (isAnother && m_state == before) {
            m_failure.reset();
            m_hasAnswered = false;
        }
        if (isAnother) {
            m_latency.reset();
            delete m_measuring;
            if (m_state.phase == WatchState::Phase::Live)
                measure();
        }
        refresh();
    });
}

void RouteButton::setState(const WatchState &state)
{
    if (!m_cluster || std::exchange(m_state, state) == state)
        return;
    m_failure = state.error;
    if (state.error) {
        m_hasAnswered = state.error->status.code != 0;
        m_latency.reset();
        delete m_measuring;
    } else if (state.phase == WatchState::Phase::Live) {
        m_hasAnswered = true;
        if (!m_measuring && (!m_latency || m_nextMeasuring.hasExpired()))
            measure();
    }
    refresh();
}

// Never on a timer: a request of ours could start a login while the user is away.
void RouteButton::measure()
{
    m_nextMeasuring.setRemainingTime(std::chrono::seconds(30));
    m_measuring = sound(m_cluster, m_scope.get())->then([this](const Result<Sounding> &sounding) {
        m_latency.reset();
        if (sounding) {
            m_hasAnswered = true;
            m_version = sounding->version;
            m_latency = sounding->milliseconds;
        }
        refresh();
    });
}

Tone RouteButton::markOf(qsizetype stop) const
{
    if (!m_route)
        return Tone::Muted;
    if (m_hasAnswered) {
        // A role that lacks a verb is no fault of the way there.
        const bool isTurnedAway =
            m_failure && (m_failure->kind == Error::Kind::Unauthorized || m_failure->kind == Error::Kind::Server);
        return isTurnedAway && stop == m_route->hops.size() ? Tone::Bad : Tone::Good;
    }
    const qsizetype broken = m_failure ? brokenStop(*m_failure, *m_route) : -1;
    if (stop == broken)
        return Tone::Bad;
    return stop < broken ? Tone::Good : Tone::Muted;
}

void RouteButton::refresh()
{
    m_pieces.clear();
    QStringList words{tr("This computer")};
    const auto addStop = [&](const QString &name, Tone usual) {
        const Tone mark = markOf(words.size() - 1);
        m_pieces.append({u" → "_s});
        m_pieces.append({bounded(printable(name), 60), mark == Tone::Bad ? mark : usual, mark});
        words.append(u"%1 (%2)"_s.arg(m_pieces.last().text, wordForMark(mark)));
    };
    QString facts;
    if (m_cluster) {
        m_pieces.append({words.first()});
        if (!m_route)
            m_pieces.append({u" → …"_s});
        for (const Hop &hop : m_route ? m_route->hops : QList<Hop>())
            addStop(hop.profileName.isEmpty() ? hop.server.address.text() : hop.profileName, Tone::Muted);
        addStop(m_cluster->id().name, Tone::Text);
        if (m_route && m_route->isBypass)
            facts += u" · "_s + tr("a bypass rule skips the proxy");
        if (m_route && !m_route->choice.isEmpty())
            facts += u" · "_s + bounded(printable(m_route->choice), 60);
        if (m_latency)
            facts += u" · "_s + (*m_latency == 0 ? tr("under 1 ms") : tr("%L1 ms").arg(*m_latency));
        if (!m_version.isEmpty())
            facts += u" · "_s + m_version.section(u'.', 0, 1);
        m_pieces.append({facts});
    }

    QStringList lines;
    if (m_route) {
        const QString way = m_route->isDirect() ? tr("Direct connection") : m_route->summary();
        lines = QStringList{u"%1 · %2"_s.arg(way, m_route->reason)} + m_route->hints;
    }
    setText(lines.value(0).replace(u'&', "&&"_L1));
    if (!m_version.isEmpty())
        lines.append(tr("Kubernetes %1").arg(m_version));
    setToolTip(plainToolTip((lines << tr("Click to open the connection doctor.")).join(u'\n')));
    setAccessibleDescription(words.join(u" → "_s) + facts);
    setEnabled(m_cluster != nullptr);
    updateGeometry();
    update();
}

int RouteButton::widthOf(const Piece &piece) const
{
    return fontMetrics().horizontalAdvance(piece.text) + 1 + (piece.mark ? routeMarkRoom : 0);
}

QSize RouteButton::sizeHint() const
{
    int width = 4 * Metric::step;
    for (const Piece &piece : m_pieces)
        width += widthOf(piece);
    return {width, fontMetrics().height() + 2 * Metric::step};
}

void RouteButton::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

void RouteButton::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    QRect area = rect().adjusted(2 * Metric::step, 0, 0, 0);
    // Without room for everything, "This computer" goes first, and then the end.
    for (const Piece &piece : m_pieces.mid(width() < sizeHint().width() ? 1 : 0)) {
        if (piece.mark) {
            paintConnectionMark(painter, {area.left() + 6.0, height() / 2.0}, *piece.mark);
            area.setLeft(area.left() + routeMarkRoom);
        }
        painter.setPen(colourOf(underMouse() && piece.tone == Tone::Muted ? Tone::Text : piece.tone));
        painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(piece.text, Qt::ElideRight, area.width()));
        area.setLeft(area.left() + widthOf({piece.text}));
    }
    if (hasFocus())
        paintFocusRing(painter, rect());
}

} // namespace Podhatch
