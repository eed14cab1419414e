#include "ui/features/transfers/transferlist.h"

#include "ui/features/transfers/transferrow.h"

#include <QEvent>
#include <QVBoxLayout>

namespace Podhatch {

TransferList::TransferList(TransferQueue &queue, QWidget *parent)
    : QScrollArea(parent)
{
    setObjectName("transferList");
    setAccessibleName(tr("Transfers"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto *rows = new QWidget;
    auto *layout = new QVBoxLayout(rows);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    setWidget(rows);
    hide();

    connect(&queue, &TransferQueue::added, this, [this, &queue](Transfer *added) {
        // A copy that went well has said all that it has to say.
        for (Transfer *transfer : QList(queue.transfers())) {
            if (transfer->state() == Transfer::State::Ended && transfer->result().isWhole()
                && transfer->result().warnings.isEmpty())
                queue.remove(transfer);
        }
        auto *row = new TransferRow(*added, queue);
        addRow(row);
        connect(added, &Transfer::stateChanged, row, [this, added, row] {
            if (added->state() == Transfer::State::Asking)
                ensureWidgetVisible(row);
        });
    });
}

void TransferList::addRow(ActivityRow *row)
{
    widget()->layout()->addWidget(row);
    show();
}

QSize TransferList::sizeHint() const
{
    const int wanted =
        widget()->hasHeightForWidth() ? widget()->heightForWidth(viewport()->width()) : widget()->sizeHint().height();
    return {400, std::min(wanted, fontMetrics().height() * 11)};
}

bool TransferList::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == widget() && event->type() == QEvent::LayoutRequest) {
        setVisible(widget()->layout()->count() > 0);
        updateGeometry();
    }
    return QScrollArea::eventFilter(watched, event);
}

} // namespace Podhatch
