#include "ui/features/forwards/forwarddialog.h"

#include "core/base/text.h"
#include "core/forward/forwardtarget.h"
#include "ui/kit/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>

using namespace Qt::StringLiterals;

namespace Podhatch {

ForwardDialog::ForwardDialog(const ObjectRef &object, const QString &firstPort, QWidget *parent)
    : QDialog(parent)
{
    setObjectName("forwardDialog");
    setWindowTitle(tr("Forward a port"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(400);
    auto *remote = new QComboBox;
    remote->setObjectName("remotePortField");
    remote->setEditable(true);
    remote->setInsertPolicy(QComboBox::NoInsert);
    remote->setCompleter(nullptr);
    remote->setEditText(firstPort);
    auto *local = new QLineEdit;
    local->setObjectName("localPortField");
    local->setPlaceholderText(tr("Any free port"));
    local->setValidator(new QRegularExpressionValidator(QRegularExpression(uR"(\d{0,5})"_s), local));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *start = buttons->addButton(tr("Forward"), QDialogButtonBox::AcceptRole);
    start->setObjectName("forwardStartButton");
    start->setDefault(true);

    auto *form = new QFormLayout(this);
    form->addRow((new TextLabel(object.text()))->bold(1.2)->elided());
    form->addRow(tr("&Its port"), remote);
    form->addRow(tr("&Local port"), local);
    form->addRow((new TextLabel(tr("Only programs on this computer can connect."), Tone::Muted))->paragraph());
    form->addRow(buttons);

    const auto port = [remote] { return remote->currentText().trimmed().section(u' ', 0, 0); };
    const auto check = [=] { start->setEnabled(!port().isEmpty() && local->text().toInt() <= 65535); };
    connect(remote, &QComboBox::editTextChanged, this, check);
    connect(local, &QLineEdit::textChanged, this, check);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, object, port, local] {
        emit chosen({object, port(), local->text().toUShort()});
        accept();
    });
    check();
    fetchObject(object, this)->then([remote](const Result<QJsonObject> &json) {
        const QString typed = remote->currentText();
        for (const auto &[number, name] : declaredPorts(json ? *json : QJsonObject()))
            remote->addItem(QString::number(number) + (name.isEmpty() ? name : u" (%1)"_s.arg(printable(name))));
        typed.isEmpty() ? remote->lineEdit()->selectAll() : remote->setEditText(typed);
    });
}

} // namespace Podhatch
