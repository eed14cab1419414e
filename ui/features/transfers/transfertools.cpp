#include "ui/features/transfers/transfertools.h"

#include "core/base/tr.h"
#include "ui/commands/desk.h"
#include "ui/features/transfers/speeddialog.h"
#include "ui/kit/navigationlook.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace Podhatch {

namespace {

// A failure stays until it is dismissed by itself, so that none goes unseen.
bool isClearable(const Transfer *transfer)
{
    const CopyResult &result = transfer->result();
    const bool isCancelled = result.error && result.error->kind == Error::Kind::Cancelled;
    return transfer->state() == Transfer::State::Ended && !result.canResume && (result.isWhole() || isCancelled);
}

void clearFinished(TransferQueue &queue)
{
    for (Transfer *transfer : QList(queue.transfers())) {
        if (isClearable(transfer))
            queue.remove(transfer);
    }
}

} // namespace

TransferTools::TransferTools(TransferQueue &queue, Settings &settings, QWidget *parent)
    : QWidget(parent)
    , m_queue(queue)
    , m_settings(settings)
    , m_speed(toolButton("speed", tr("Limit the speed of copies…"), "speedLimitButton"))
    , m_clear(toolButton("clear-list", tr("Clear finished transfers"), "clearTransfersButton"))
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(Metric::step);
    for (QToolButton *button : {m_speed, m_clear}) {
        button->setIconSize({14, 14});
        button->setFixedHeight(6 * Metric::step);
        layout->addWidget(button);
    }
    m_clear->setFixedWidth(6 * Metric::step);
    m_speed->setFont(smallerFont(font(), QFont::Normal));

    connect(m_speed, &QToolButton::clicked, this, [this] { (new SpeedDialog(m_settings, window()))->open(); });
    connect(m_clear, &QToolButton::clicked, this, [this] { clearFinished(m_queue); });
    refresh();
}

void TransferTools::refresh()
{
    const qint64 limit = SpeedDialog::limitIn(m_settings);
    m_speed->setText(limit > 0 ? tr("%1/s").arg(formatSize(limit)) : m_speed->accessibleName());
    m_speed->setToolButtonStyle(limit > 0 ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    m_speed->setMaximumWidth(limit > 0 ? QWIDGETSIZE_MAX : 6 * Metric::step);
    m_clear->setEnabled(std::ranges::any_of(m_queue.transfers(), isClearable));
    setVisible(!m_queue.transfers().isEmpty());
}

Command limitSpeedCommand()
{
    return {
        .id = "transfers.limitSpeed",
        .scope = Scope::Window,
        .text = Tr::tr("Limit the speed of copies…"),
        .icon = "speed",
        .run =
            [](Desk &desk, const Subject &subject) {
                (new SpeedDialog(desk.workspace().settings(), desk.windowFor(subject)))->open();
            },
    };
}

Command clearTransfersCommand()
{
    return {
        .id = "transfers.clear",
        .scope = Scope::Window,
        .text = Tr::tr("Clear finished transfers"),
        .icon = "clear-list",
        .run = [](Desk &desk, const Subject &) { clearFinished(desk.files().queue()); },
    };
}

} // namespace Podhatch
