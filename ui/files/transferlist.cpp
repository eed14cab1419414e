#include "ui/files/transferlist.h"

#include "ui/files/transferrow.h"

#include <QEvent>
#include <QVBoxLayout>

namespace Podhatch {

TransferList::TransferList(QWidget *parent)
    : QScrollArea(parent)
{
    setObjectName("transferList");
    setAccessibleName(tr("Copies"));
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
}

void TransferList::start(const CopyRequest &request)
{
    // A copy that went well has said all that it has to say.
    for (TransferRow *row : findChildren<TransferRow *>()) {
        if (row->wentWell())
            delete row;
    }
    auto *row = new TransferRow(request);
    connect(row, &TransferRow::finished, this, [this, request](bool failed) {
        emit worthRefreshing(request.to);
        // If the connection is at fault, the pane then shows it with its remedies.
        if (failed)
            emit worthRefreshing(request.from);
    });
    static_cast<QVBoxLayout *>(widget()->layout())->insertWidget(0, row);
    show();
}

int TransferList::runningCount() const
{
    const QList<TransferRow *> rows = findChildren<TransferRow *>();
    return int(std::count_if(rows.cbegin(), rows.cend(), [](const TransferRow *row) { return row->isRunning(); }));
}

QSize TransferList::sizeHint() const
{
    const int wanted =
        widget()->hasHeightForWidth() ? widget()->heightForWidth(viewport()->width()) : widget()->sizeHint().height();
    return {400, std::min(wanted, fontMetrics().height() * 9) + 2 * frameWidth()};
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
