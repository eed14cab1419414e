#include "ui/features/clusters/clusterrail.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "ui/commands/commandids.h"
#include "ui/kit/navigationlook.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"
#include "ui/views/contextcolour.h"
#include "ui/views/resourcetable.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

constexpr int mostRailRows = 6;

struct RailEntry
{
    bool operator==(const RailEntry &) const = default;

    ContextId id;
    QString name;
    std::optional<Error> problem;
};

class ClusterRail::Model : public QAbstractListModel
{
public:
    Model(Workspace &workspace, QObject *parent)
        : QAbstractListModel(parent)
        , m_workspace(workspace)
    {
    }

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(entries.size()); }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid())
            return {};
        const RailEntry &entry = entries.at(index.row());
        if (role == Qt::DisplayRole)
            return entry.name;
        if (role == Qt::AccessibleDescriptionRole)
            return description(entry);
        if (role != Qt::ToolTipRole)
            return {};
        const QString where = entry.problem ? entry.problem->text() : entry.id.server + u'\n' + entry.id.file;
        return plainToolTip(u"%1 · %2\n%3"_s.arg(entry.name, description(entry), where));
    }

    ContextMarks marksOf(const RailEntry &entry) const { return m_workspace.marksOf(entry.id); }

    bool isWaiting(const RailEntry &entry) const
    {
        return !waiting.isEmpty() && waiting.contains(entry.id.key()) && !connections.contains(entry.id);
    }

    Tone connectionTone(const RailEntry &entry) const
    {
        if (connections.contains(entry.id))
            return toneOf(connections.value(entry.id));
        return entry.problem ? Tone::Bad : Tone::Muted;
    }

    QModelIndex indexOf(const ContextId &id) const
    {
        return index(int(std::ranges::find(entries, id, &RailEntry::id) - entries.begin()));
    }

    void replace(const QList<RailEntry> &next)
    {
        beginResetModel();
        entries = next;
        endResetModel();
    }

    QList<RailEntry> entries;
    QHash<ContextId, WatchState> connections;
    QList<ContextId> open; // Those among them that have a view of their own.
    QStringList waiting;
    ContextId onShow;

private:
    QString description(const RailEntry &entry) const
    {
        QStringList words{entry.problem ? ClusterRail::tr("cannot be used") : ClusterRail::tr("not connected")};
        if (connections.contains(entry.id))
            words = {connectionWord(connections.value(entry.id))};
        else if (isWaiting(entry) && !entry.problem)
            words = {ClusterRail::tr("waiting until you go to it")};
        const ContextMarks marks = marksOf(entry);
        if (marks.isProduction)
            words.append(ClusterRail::tr("production"));
        if (marks.isReadOnly)
            words.append(ClusterRail::tr("read-only"));
        return words.join(", "_L1);
    }

    Workspace &m_workspace;
};

class ClusterRail::Look : public QStyledItemDelegate
{
public:
    Look(const Model &model, QObject *parent)
        : QStyledItemDelegate(parent)
        , m_model(model)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        return {1, std::max(Metric::control, option.fontMetrics.height() + 2 * Metric::step)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const RailEntry &entry = m_model.entries.at(index.row());
        const ContextMarks marks = m_model.marksOf(entry);
        const bool isOnShow = entry.id == m_model.onShow;
        QRect area = option.rect.adjusted(navigationInset, 0, -3 * Metric::step, -1);
        painter->save();
        paintNavigationRow(*painter, option, isOnShow);
        if (const QColor colour = colourOf(marks); colour.isValid())
            painter->fillRect(option.rect.left(), area.top() + 3, 3, area.height() - 6, colour);
        paintConnectionMark(*painter, QRectF(area.left(), area.top(), 16, area.height()).center(),
                            m_model.connectionTone(entry));
        area.setLeft(area.left() + 6 * Metric::step);

        painter->setFont(smallerFont(option.font));
        if (marks.isProduction)
            takePill(*painter, area, ClusterRail::tr("production"), Tone::Bad);
        if (marks.isReadOnly && !marks.isProduction)
            takePill(*painter, area, ClusterRail::tr("read-only"), Tone::Muted);
        if (marks.isReadOnly && marks.isProduction) { // Two pills would leave no room for the name.
            icon("lock", Tone::Muted).paint(painter, {area.right() - 13, area.top(), 14, area.height()});
            area.setRight(area.right() - 16);
        }

        if (m_model.isWaiting(entry) && !marks.isProduction && !marks.isReadOnly)
            takePill(*painter, area, ClusterRail::tr("waiting"), Tone::Muted);

        QFont font = option.font;
        font.setItalic(m_model.isWaiting(entry));
        font.setBold(isOnShow);
        painter->setFont(font);
        painter->setPen(colourOf(m_model.connections.contains(entry.id) ? Token::Text : Token::QuietText));
        painter->drawText(area, Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(entry.name, Qt::ElideMiddle, area.width()));
        painter->restore();
    }

private:
    // From the right of `area`.
    static void takePill(QPainter &painter, QRect &area, const QString &word, Tone tone)
    {
        const QRect pill = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignRight | Qt::AlignVCenter,
                                               pillSize(painter.font(), word), area);
        paintPill(painter, pill, word, tone);
        area.setRight(pill.left() - Metric::step);
    }

    const Model &m_model;
};

ClusterRail::ClusterRail(Desk &desk, QWidget *parent)
    : QListView(parent)
    , m_desk(desk)
    , m_model(new Model(desk.workspace(), this))
{
    setObjectName("contextChooser");
    setAccessibleName(tr("Clusters"));
    styleAsNavigation(*this);
    setModel(m_model);
    setItemDelegate(new Look(*m_model, this));
    setUniformItemSizes(true);
    setSelectionMode(NoSelection);
    connect(this, &QListView::clicked, this, &ClusterRail::choose);
    connect(&desk.workspace().kubeConfigs(), &KubeConfigStore::changed, this, &ClusterRail::fill);
    connect(&desk.workspace().settings(), &Settings::changed, viewport(), qOverload<>(&QWidget::update));
    fill();
}

void ClusterRail::setConnections(const QHash<ContextId, WatchState> &open,
                                 const QHash<ContextId, WatchState> &companions, const ContextId &onShow)
{
    m_model->open = open.keys();
    QHash<ContextId, WatchState> connections = open;
    connections.insert(companions);
    if (m_model->connections == connections && m_model->onShow == onShow)
        return;
    const bool hasMoved = std::exchange(m_model->onShow, onShow) != onShow;
    const bool hasOthers = std::exchange(m_model->connections, connections).size() != connections.size();
    m_model->waiting.removeAll(onShow.key());
    viewport()->update();
    if (!underMouse() && (hasMoved || hasOthers))
        gather();
    if (hasMoved)
        setCurrentIndex(m_model->indexOf(onShow));
}

void ClusterRail::setWaiting(const QStringList &keys)
{
    m_model->waiting = keys;
    gather();
    viewport()->update();
}

QStringList ClusterRail::waiting() const
{
    return m_model->waiting;
}

void ClusterRail::fill()
{
    const QList<Context> &contexts = m_desk.workspace().kubeConfigs().config().contexts;
    QList<RailEntry> entries;
    for (qsizetype index = 0; index < contexts.size(); ++index)
        entries.append({contexts[index].id, distinctName(contexts, index), contexts[index].problem});
    m_model->replace(entries);
    gather();
    setCurrentIndex(m_model->indexOf(m_model->onShow));
    setFixedHeight(entries.isEmpty() ? 0 : std::min(m_model->rowCount(), mostRailRows) * sizeHintForRow(0));
    setEnabled(!entries.isEmpty());
}

void ClusterRail::gather()
{
    if (m_model->rowCount() <= mostRailRows)
        return;
    QList<RailEntry> entries = m_model->entries;
    std::stable_partition(entries.begin(), entries.end(),
                          [this](const RailEntry &entry) { return m_model->isWaiting(entry); });
    std::stable_partition(entries.begin(), entries.end(),
                          [this](const RailEntry &entry) { return m_model->connections.contains(entry.id); });
    if (entries == m_model->entries)
        return;
    m_model->replace(entries);
    doItemsLayout();
    scrollToTop();
    setCurrentIndex(m_model->indexOf(m_model->onShow));
}

void ClusterRail::choose(const QModelIndex &index)
{
    if (index.isValid())
        emit chosen(ContextId(m_model->entries.at(index.row()).id));
}

// An arrow key only moves, so that it never connects to a cluster on the way to another.
void ClusterRail::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space)
        choose(currentIndex());
    else
        QListView::keyPressEvent(event);
}

void ClusterRail::contextMenuEvent(QContextMenuEvent *event)
{
    const bool isByKey = event->reason() == QContextMenuEvent::Keyboard;
    const QModelIndex index = isByKey ? currentIndex() : indexAt(event->pos());
    if (!index.isValid())
        return;
    const ContextId id = m_model->entries.at(index.row()).id;
    auto *menu = new QMenu(this);
    menu->setObjectName("railMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(m_desk.command(CommandId::contextSettings).text, this, [this, id] {
        m_desk.run(CommandId::contextSettings, Subject{m_desk.workspace().cluster(id)}.from(this));
    });
    // The last one stays, since the table would have nothing to show.
    menu->addAction(tr("Disconnect"), this,
                    [this, id] {
                        m_model->waiting.removeAll(id.key());
                        viewport()->update();
                        emit disconnectRequested(id);
                    })
        ->setEnabled(m_model->waiting.contains(id.key()) || (m_model->open.contains(id) && m_model->open.size() > 1));
    menu->popup(isByKey ? viewport()->mapToGlobal(visualRect(index).center()) : event->globalPos());
}

void ClusterRail::leaveEvent(QEvent *event)
{
    QListView::leaveEvent(event);
    if (!rect().contains(mapFromGlobal(QCursor::pos()))) // A menu that opens takes the pointer too.
        gather();
}

QString distinctName(const QList<Context> &contexts, qsizetype index)
{
    const ContextId &id = contexts[index].id;
    const auto sharesName = [&](qsizetype other) {
        return other >= 0 && other < contexts.size() && contexts[other].id.name == id.name;
    };
    const bool isShared = sharesName(index - 1) || sharesName(index + 1);
    return bounded(printable(isShared ? u"%1 (%2)"_s.arg(id.name, id.file.section(u'/', -2)) : id.name), 400);
}

QString connectionWord(const WatchState &state)
{
    if (state.phase == WatchState::Phase::Live)
        return ClusterRail::tr("live");
    if (state.phase == WatchState::Phase::Loading)
        return ClusterRail::tr("connecting");
    if (state.phase == WatchState::Phase::Retrying)
        return ClusterRail::tr("reconnecting");
    const bool isForbidden = state.error && state.error->kind == Error::Kind::Forbidden;
    return isForbidden ? ClusterRail::tr("not allowed") : ClusterRail::tr("not connected");
}

} // namespace Podhatch
