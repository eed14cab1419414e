#include "ui/features/transfers/speeddialog.h"

#include "core/files/fileentry.h"
#include "core/transfer/speedlimit.h"
#include "ui/kit/widgets.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

static constexpr QStringView speedLimitKey = u"copySpeedLimit";

qint64 SpeedDialog::limitIn(const Settings &settings)
{
    const qint64 limit = settings.value(speedLimitKey).toInteger();
    return limit > 0 ? std::max(limit, SpeedLimit::lowest) : 0;
}

SpeedDialog::SpeedDialog(Settings &settings, QWidget *parent)
    : QDialog(parent)
    , m_field(new QLineEdit)
    , m_meaning((new TextLabel({}, Tone::Muted))->paragraph())
{
    setObjectName("speedDialog");
    setWindowTitle(tr("Limit the speed of copies"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(100 * Metric::step);
    auto *label = new TextLabel(tr("At most this much a second"));
    label->setBuddy(m_field);
    m_field->setObjectName("speedField");
    m_field->setAccessibleName(label->text());
    m_field->setPlaceholderText(tr("No limit"));
    m_field->setText(SpeedLimit::text(limitIn(settings)));
    m_field->selectAll();
    m_meaning->setObjectName("speedMeaning");
    m_meaning->setAlignment(Qt::AlignTop);
    m_meaning->setMinimumHeight(2 * fontMetrics().lineSpacing());
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_apply = buttons->addButton(tr("Apply"), QDialogButtonBox::AcceptRole);
    m_apply->setObjectName("speedApplyButton");

    auto *choice = new QVBoxLayout;
    choice->setSpacing(2 * Metric::step);
    choice->addWidget(label);
    choice->addWidget(m_field);
    choice->addWidget(m_meaning, 1);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget((new TextLabel(windowTitle()))->bold(1.2));
    layout->addLayout(choice);
    layout->addWidget(buttons);
    m_apply->setDefault(true);

    connect(m_field, &QLineEdit::textChanged, this, &SpeedDialog::explain);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &settings] {
        settings.set(speedLimitKey.toString(), typedLimit().value_or(0));
        accept();
    });
    explain();
    m_field->setFocus();
}

std::optional<qint64> SpeedDialog::typedLimit() const
{
    return m_field->text().trimmed().isEmpty() ? std::optional<qint64>(0) : SpeedLimit::parse(m_field->text());
}

void SpeedDialog::explain()
{
    const std::optional<qint64> limit = typedLimit();
    m_apply->setEnabled(limit.has_value());
    m_meaning->setTone(limit ? Tone::Muted : Tone::Bad);
    if (!limit)
        m_meaning->setText(tr("Write an amount of at least 1K, such as 500K or 2M."));
    else if (*limit == 0)
        m_meaning->setText(
            tr("Copies go as fast as the link allows. For a limit, write an amount such as 500K or 2M."));
    else
        m_meaning->setText(
            tr("All copies together keep to %1/s, also those that are running.").arg(formatSize(*limit)));
}

} // namespace Podhatch
