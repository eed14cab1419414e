#include "ui/features/transfers/transferlist.h"

#include "core/files/filepath.h"
#include "ui/features/transfers/speeddialog.h"
#include "ui/features/transfers/transferrow.h"
#include "ui/features/transfers/transfertools.h"

#include <QEvent>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

TransferList::TransferList(TransferQueue &queue, Settings &settings, QWidget *parent)
    : QWidget(parent)
    , m_queue(queue)
    , m_speedLimit(queue.speedLimit())
{
    m_speedLimit->setBytesPerSecond(SpeedDialog::limitIn(settings));
    setObjectName("transferList");
    setAccessibleName(tr("Transfers"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);

    auto *tools = new TransferTools(queue, settings, this);
    m_tools = tools;
    connect(this, &TransferList::changed, tools, &TransferTools::refresh);
    connect(&settings, &Settings::changed, this, [this, &settings] {
        if (const qint64 limit = SpeedDialog::limitIn(settings); limit != m_speedLimit->bytesPerSecond()) {
            m_speedLimit->setBytesPerSecond(limit);
            emit changed();
        }
    });

    connect(&queue, &TransferQueue::added, this, [this, &queue](Transfer *added) {
        added->setSpeedLimit(m_speedLimit);
        // A copy that went well has said all that it has to say.
        for (Transfer *transfer : QList(queue.transfers())) {
            if (transfer->state() == Transfer::State::Ended && transfer->result().isWhole()
                && transfer->result().warnings.isEmpty())
                queue.remove(transfer);
        }
        addRow(new TransferRow(*added, queue));
    });
}

void TransferList::addRow(ActivityRow *row)
{
    static_cast<QBoxLayout *>(layout())->insertWidget(0, row);
    row->show();
    connect(row, &ActivityRow::changed, this, &TransferList::changed);
    emit changed();
}

QList<ActivityRow *> TransferList::rows() const
{
    return findChildren<ActivityRow *>(Qt::FindDirectChildrenOnly);
}

ActivitySummary TransferList::summary() const
{
    ActivitySummary summary;
    for (const ActivityRow *row : rows()) {
        if (row->needsAttention()) {
            summary.alert = row->status().section(u'\n', 0, 0);
            summary.alertTone = row->tone();
        }
    }

    CopyProgress whole;
    QStringList names;
    for (const Transfer *transfer : m_queue.transfers()) {
        if (transfer->state() == Transfer::State::Asking) { // It comes before any failure, since a copy waits for it.
            summary.alert = tr("A copy waits for your answer");
            summary.alertTone = Tone::Warning;
        }
        if (transfer->state() != Transfer::State::Running && transfer->state() != Transfer::State::Queued)
            continue;
        names.append(FilePath::displayNames(transfer->request().sources));
        if (transfer->state() == Transfer::State::Running) {
            whole.bytesDone += transfer->progress().bytesDone;
            whole.bytesTotal += transfer->progress().bytesTotal;
            if (transfer->progress().phase == CopyProgress::Phase::Copying)
                whole.bytesPerSecond += transfer->progress().bytesPerSecond;
        }
    }

    QStringList parts;
    if (m_forwardCount > 0)
        parts.append(m_forwardCount == 1 ? tr("1 forward") : tr("%n forwards", nullptr, m_forwardCount));
    if (!names.isEmpty())
        parts.append(names.size() == 1 ? names.first() : tr("%n copies", nullptr, int(names.size())));
    summary.text = parts.join(u" · "_s);
    if (whole.bytesTotal > 0)
        summary.fraction = whole.fraction();
    const QString speed = m_speedLimit->bytesPerSecond() > 0 ? tr("%1/s, limited") : tr("%1/s");
    summary.widestSpeed = speed.arg(u"999.9 MiB");
    if (whole.bytesPerSecond > 0)
        summary.speed = speed.arg(formatSize(qint64(whole.bytesPerSecond)));
    return summary;
}

void TransferList::setForwardCount(int count)
{
    if (std::exchange(m_forwardCount, count) != count)
        emit changed();
}

void TransferList::childEvent(QChildEvent *event)
{
    if (event->removed())
        emit changed();
}

} // namespace Podhatch
