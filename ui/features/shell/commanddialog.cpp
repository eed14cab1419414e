#include "ui/features/shell/commanddialog.h"

#include "core/base/text.h"
#include "core/config/settings.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

QString rememberedCommand(const Settings &settings, const ContextId &context, const ContainerRef &container)
{
    return settings.value(u"shellCommands")[container.settingsKey(context)].toString();
}

CommandDialog::CommandDialog(Settings &settings, const ContextId &context, const ContainerRef &container,
                             QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Shell with a command"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(560);
    auto *command = new QLineEdit(rememberedCommand(settings, context, container));
    command->setObjectName("customCommandField");
    command->setAccessibleName(tr("Command"));
    command->setPlaceholderText(tr("Empty for the best shell there is"));
    command->setFont(fixedFont());
    auto *remember =
        new QCheckBox(withoutMnemonics(tr("Remember it for containers named %1 in %2")
                                           .arg(printable(container.container), printable(container.namespaceName))));
    remember->setObjectName("rememberBox");
    remember->setChecked(!command->text().isEmpty());
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);

    auto *layout = new QVBoxLayout(this);
    layout->addWidget((new TextLabel(tr("Command to run in %1").arg(container.text())))->bold(1.2)->elided());
    layout->addWidget(command);
    layout->addWidget(remember);
    layout->addWidget(new TextLabel(tr("It is stored as plain text, so leave passwords out."), Tone::Muted));
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this,
            [this, &settings, key = container.settingsKey(context), command, remember] {
                const QString text = command->text().trimmed();
                if (remember->isChecked())
                    settings.setEntry(u"shellCommands"_s, key,
                                      text.isEmpty() ? QJsonValue(QJsonValue::Undefined) : text);
                accept();
                emit chosen(text);
            });
}

} // namespace Podhatch
