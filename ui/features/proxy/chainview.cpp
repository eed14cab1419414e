#include "ui/features/proxy/chainview.h"

#include "core/base/text.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

ChainView::ChainView(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("chainView");
    setAccessibleName(tr("The way to the cluster"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

ChainView::Stop ChainView::stopOf(const ProxyProfile &profile)
{
    const QString name = printable(profile.name);
    if (profile.mode == ProxyProfile::Mode::System)
        return {"settings", name, tr("System settings")};
    if (profile.server.isCommand())
        return {"run", name, tr("Tunnel command")};
    if (profile.server.isBastion())
        return {"lock", name, tr("SSH bastion")};
    return {"plug", name, tr("%1 proxy").arg(profile.server.scheme.toUpper())};
}

void ChainView::setChain(const ProxyProfile &profile, const QList<ProxyProfile> &all)
{
    const Result<QList<ProxyProfile>> before = profile.profilesBefore(all);
    m_problem = before ? QString() : before.error().message;
    m_stops = {{"computer", tr("This computer"), {}}};
    for (const ProxyProfile &earlier : before ? *before : QList<ProxyProfile>())
        m_stops.append(stopOf(earlier));
    if (profile.mode != ProxyProfile::Mode::Direct)
        m_stops.emplaceBack(stopOf(profile)).isEdited = true;
    m_stops.append({"context", tr("Cluster"), {}});

    QStringList names;
    for (const Stop &stop : std::as_const(m_stops))
        names.append(stop.name);
    setAccessibleDescription(before ? names.join(u" → "_s) : m_problem);
    setToolTip(plainToolTip(accessibleDescription()));
    update();
}

QSize ChainView::sizeHint() const
{
    return {0, 2 * fontMetrics().height() + 14 * Metric::step};
}

void ChainView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintCard(painter, rect(), m_problem.isEmpty() ? QColor() : tintOf(Tone::Bad), colourOf(Token::Line));
    const QRect inside = rect().marginsRemoved(QMargins() + 3 * Metric::step);
    if (!m_problem.isEmpty()) {
        painter.setPen(colourOf(Tone::Bad));
        painter.drawText(inside, int(Qt::AlignCenter) | int(Qt::TextWordWrap), m_problem);
        return;
    }
    constexpr int radius = 4 * Metric::step;
    const int room = inside.width() / int(m_stops.size());
    for (int index = 0; index < m_stops.size(); ++index) {
        const QRect area(inside.left() + index * room, inside.top(), room, inside.height());
        paintStop(painter, area, m_stops[index]);
        if (index == 0)
            continue;
        const QPointF tip(area.center().x() - radius - 2 * Metric::step, area.top() + radius - 0.5);
        painter.setPen(colourOf(Token::QuietText));
        painter.drawLine(QPointF(tip.x() - room + 2 * radius + 4 * Metric::step, tip.y()), tip);
        paintChevron(painter, tip - QPointF(1, 0), Qt::RightArrow, colourOf(Token::QuietText));
    }
}

void ChainView::paintStop(QPainter &painter, const QRect &area, const Stop &stop) const
{
    constexpr int side = 8 * Metric::step;
    const Tone tone = stop.isEdited ? Tone::Accent : Tone::Muted;
    const QRect disc(area.center().x() - side / 2, area.top(), side, side);
    paintCard(painter, disc, tintOf(tone), {}, side / 2.0);
    icon(stop.icon, tone).paint(&painter, disc.marginsRemoved(QMargins() + 2 * Metric::step));
    QRect line(area.left() + 2, disc.bottom() + Metric::step, area.width() - 4, fontMetrics().height());
    for (const auto &[text, colour] : {std::pair(stop.name, Tone::Text), std::pair(stop.kind, Tone::Muted)}) {
        painter.setPen(colourOf(colour));
        painter.drawText(line, Qt::AlignHCenter, fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
        line.translate(0, line.height());
    }
}

} // namespace Podhatch
