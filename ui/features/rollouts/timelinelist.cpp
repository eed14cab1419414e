#include "ui/features/rollouts/timelinelist.h"

#include "core/kinds/cellmeaning.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QPainter>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

class TimelineModel : public QAbstractListModel
{
public:
    using QAbstractListModel::QAbstractListModel;

    const QList<TimelineEntry> &entries() const { return m_entries; }

    void replace(const QList<TimelineEntry> &entries)
    {
        emit layoutAboutToBeChanged();
        const QList<TimelineEntry> old = std::exchange(m_entries, entries);
        for (const QModelIndex &held : persistentIndexList()) {
            const auto now = std::ranges::find(entries, old.value(held.row()).key, &TimelineEntry::key);
            changePersistentIndex(held, index(int(now - entries.begin())));
        }
        emit layoutChanged();
    }

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_entries.size()); }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const TimelineEntry &entry = m_entries.at(index.row());
        if (role == Qt::DisplayRole)
            return u"%1: %2"_s.arg(entry.title, entry.text);
        if (role != Qt::AccessibleDescriptionRole)
            return {};
        QStringList words{TimelineList::tr("%1 ago").arg(ageSince(entry.time)), entry.source};
        if (entry.count > 1)
            words << TimelineList::tr("%L1 times").arg(entry.count);
        if (entry.health == Health::Waiting)
            words << TimelineList::tr("warning");
        if (entry.isCurrent)
            words << TimelineList::tr("current");
        words.removeAll(QString());
        return words.join(", "_L1);
    }

private:
    QList<TimelineEntry> m_entries;
};

namespace {

// From the left: the age, a mark on the line, the title, the text, and then the repeats and the source.
class TimelineRows : public QStyledItemDelegate
{
public:
    TimelineRows(const TimelineModel &model, QObject *parent)
        : QStyledItemDelegate(parent)
        , m_model(model)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        return {0, std::max(Metric::row, option.fontMetrics.height() + gap)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const TimelineEntry &entry = m_model.entries().at(index.row());
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        painter->save();
        painter->setFont(option.font);
        QRect room = option.rect.adjusted(gap, 0, -gap - Metric::step, 0);
        painter->setPen(colourOf(Tone::Muted));
        paintNumber(*painter, takeLeft(room, numberWidth(option.font, u"00m00s"_s)), ageSince(entry.time));
        paintMark(*painter, takeLeft(room, markSide), entry, index.row());

        if (room.width() > 130 * Metric::step)
            write(*painter, takeRight(room, room.width() / 4), briefSource(entry), Tone::Muted);
        if (entry.isCurrent)
            pill(*painter, room, TimelineList::tr("current"), Tone::Accent);
        if (entry.count > 1)
            pill(*painter, room, u"×%L1"_s.arg(entry.count), toneOf(entry));

        const bool isRoutine = toneOf(entry) == Tone::Muted;
        QFont font = option.font;
        font.setWeight(entry.kind == TimelineEntry::Kind::Event ? QFont::Medium : QFont::DemiBold);
        painter->setFont(font);
        const int width = std::min(painter->fontMetrics().horizontalAdvance(entry.title) + 1, room.width());
        write(*painter, takeLeft(room, width), entry.title, isRoutine ? Tone::Muted : Tone::Text);
        painter->setFont(option.font);
        write(*painter, room, entry.text, isRoutine ? Tone::Muted : Tone::Text);
        painter->restore();
    }

private:
    static constexpr int gap = 2 * Metric::step;
    static constexpr int markSide = 5 * Metric::step;

    static Tone toneOf(const TimelineEntry &entry)
    {
        if (entry.kind == TimelineEntry::Kind::Revision)
            return Tone::Accent;
        if (entry.health == Health::Bad)
            return Tone::Bad;
        return entry.health == Health::Waiting ? Tone::Warning : Tone::Muted;
    }

    // The names of a workload's pods and ReplicaSets differ only at their ends.
    static QString briefSource(const TimelineEntry &entry)
    {
        if (entry.kind == TimelineEntry::Kind::Revision || !entry.source.contains(u'-'))
            return entry.source;
        return u"%1/…-%2"_s.arg(entry.source.section(u'/', 0, 0), entry.source.section(u'-', -1));
    }

    static QRect takeLeft(QRect &room, int width)
    {
        const QRect taken(room.topLeft(), QSize(width, room.height()));
        room.setLeft(room.left() + width + gap);
        return taken;
    }

    static QRect takeRight(QRect &room, int width)
    {
        const QRect taken(room.right() - width + 1, room.top(), width, room.height());
        room.setRight(room.right() - width - gap);
        return taken;
    }

    static void write(QPainter &painter, const QRect &area, const QString &text, Tone tone)
    {
        painter.setPen(colourOf(tone));
        painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text.left(400), Qt::ElideRight, area.width()));
    }

    static void pill(QPainter &painter, QRect &room, const QString &text, Tone tone)
    {
        const QSize size = pillSize(painter.font(), text);
        const int top = room.top() + (room.height() - size.height()) / 2;
        paintPill(painter, {QPoint(takeRight(room, size.width()).left(), top), size}, text, tone);
    }

    // Each kind has a shape of its own, so that colour is not the only sign.
    void paintMark(QPainter &painter, const QRect &area, const TimelineEntry &entry, int row) const
    {
        const Tone tone = toneOf(entry);
        const QPoint centre(area.left() + markSide / 2, area.top() + area.height() / 2);
        const int clear = tone == Tone::Muted ? gap - 2 : markSide / 2;
        const QColor line = colourOf(Token::Edge);
        if (row > 0)
            painter.fillRect(
                QRectF(QPointF(centre.x() - 0.5, area.top()), QPointF(centre.x() + 0.5, centre.y() - clear)), line);
        if (row + 1 < m_model.rowCount())
            painter.fillRect(
                QRectF(QPointF(centre.x() - 0.5, centre.y() + clear), QPointF(centre.x() + 0.5, area.bottom() + 1)),
                line);
        const QRect square(centre - QPoint(gap, gap), QSize(2 * gap, 2 * gap));
        if (entry.kind == TimelineEntry::Kind::Revision)
            icon("layers", tone).paint(&painter, square);
        else if (entry.kind == TimelineEntry::Kind::Restart)
            icon("refresh", tone).paint(&painter, square);
        else if (tone == Tone::Warning)
            icon("warning", tone).paint(&painter, square);
        else
            paintDot(painter, centre, colourOf(Token::Outline));
    }

    const TimelineModel &m_model;
};

} // namespace

QString ageSince(const QDateTime &time)
{
    return formatAge(std::max<qint64>(time.secsTo(QDateTime::currentDateTimeUtc()), 0));
}

TimelineList::TimelineList(QWidget *parent)
    : QListView(parent)
    , m_model(new TimelineModel(this))
{
    setObjectName("timelineList");
    setAccessibleName(tr("Timeline"));
    setFrameShape(NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerItem);
    setItemDelegate(new TimelineRows(*m_model, this));
    setModel(m_model);
    m_clock.setInterval(std::chrono::seconds(1));
    m_clock.callOnTimeout(this, [this] { viewport()->update(); });
}

// At the top, new entries come into sight. Further down, what is being read stays in its place.
void TimelineList::setEntries(const QList<TimelineEntry> &entries)
{
    if (entries == m_model->entries())
        return;
    const QPersistentModelIndex top = verticalScrollBar()->value() > 0 ? indexAt({1, 1}) : QModelIndex();
    m_model->replace(entries);
    if (top.isValid())
        scrollTo(top, PositionAtTop);
}

std::optional<TimelineEntry> TimelineList::selected() const
{
    if (!currentIndex().isValid())
        return {};
    return m_model->entries().at(currentIndex().row());
}

bool TimelineList::select(const std::function<bool(const TimelineEntry &)> &isWanted)
{
    const QList<TimelineEntry> &entries = m_model->entries();
    const auto found = std::ranges::find_if(entries, isWanted);
    if (found != entries.end())
        setCurrentIndex(m_model->index(int(found - entries.begin())));
    return found != entries.end();
}

void TimelineList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QListView::currentChanged(current, previous);
    emit selectionMoved();
}

void TimelineList::showEvent(QShowEvent *event)
{
    QListView::showEvent(event);
    m_clock.start();
}

void TimelineList::hideEvent(QHideEvent *event)
{
    QListView::hideEvent(event);
    m_clock.stop();
}

} // namespace Podhatch
