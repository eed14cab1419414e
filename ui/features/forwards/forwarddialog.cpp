#include "ui/features/forwards/forwarddialog.h"

#include "core/base/text.h"
#include "core/forward/forwardtarget.h"
#include "ui/features/forwards/savingfields.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ForwardDialog::ForwardDialog(const ObjectRef &object, const QString &firstPort, const QStringList &groups,
                             QWidget *parent)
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
    QLineEdit *local = localPortField();
    auto *saves = new QCheckBox(tr("&Save it under Port-forwards"));
    saves->setObjectName("forwardSavesBox");
    auto *aim = (new TextLabel({}, Tone::Muted))->paragraph();
    aim->setObjectName("forwardAim");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *start = buttons->addButton(tr("Forward"), QDialogButtonBox::AcceptRole);
    start->setObjectName("forwardStartButton");
    start->setDefault(true);

    auto *form = new QFormLayout(this);
    form->addRow((new TextLabel(object.text()))->bold(1.2)->elided());
    form->addRow(tr("&Its port"), remote);
    form->addRow(tr("&Local port"), local);
    form->addRow((new TextLabel(tr("Only programs on this computer can connect."), Tone::Muted))->paragraph());
    form->addRow(saves);
    auto *saving = new SavingFields(SavedForward::of({object, firstPort}), groups, *form);
    form->addRow(aim);
    form->addRow(buttons);

    const auto port = [remote] { return remote->currentText().trimmed().section(u' ', 0, 0); };
    const auto toSave = [this, saving, port, local] {
        return saving->appliedTo(SavedForward::of({*m_lastingTarget, port(), local->text().toUShort()}));
    };
    const auto check = [this, start, port, local, saves, toSave] {
        start->setEnabled(!port().isEmpty() && local->text().toInt() <= 65535
                          && (!saves->isChecked() || (m_lastingTarget && toSave().check())));
    };
    const auto unfold = [this, form, saves, saving, aim, check] {
        saving->setVisible(saves->isChecked());
        form->setRowVisible(aim, saves->isChecked() && !aim->text().isEmpty());
        form->activate();
        if (isVisible())
            resize(width(), form->totalHeightForWidth(width()));
        check();
    };
    connect(remote, &QComboBox::editTextChanged, this, check);
    connect(local, &QLineEdit::textChanged, this, check);
    connect(saving, &SavingFields::changed, this, check);
    connect(saves, &QCheckBox::toggled, this, unfold);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, object, port, local, saves, toSave] {
        if (saves->isChecked())
            emit chosenToSave(toSave());
        else
            emit chosen({object, port(), local->text().toUShort()});
        accept();
    });
    unfold();
    findLastingTarget(object, this)->then([this, object, saving, aim, unfold](const Result<ObjectRef> &target) {
        m_lastingTarget = target ? *target : object;
        saving->proposeName(m_lastingTarget->name);
        if (*m_lastingTarget != object)
            aim->setText(tr("It is saved for %1, since this pod's name will pass.").arg(m_lastingTarget->text()));
        unfold();
    });
    fetchObject(object, this)->then([remote](const Result<QJsonObject> &json) {
        const QString typed = remote->currentText();
        for (const auto &[number, name] : declaredPorts(json ? *json : QJsonObject()))
            remote->addItem(QString::number(number) + (name.isEmpty() ? name : u" (%1)"_s.arg(printable(name))));
        typed.isEmpty() ? remote->lineEdit()->selectAll() : remote->setEditText(typed);
    });
}

} // namespace Podhatch
