#include "ui/features/forwards/savedforwarddialog.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/kinds/kinddescription.h"
#include "ui/features/forwards/savingfields.h"
#include "ui/kit/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

SavedForwardDialog::SavedForwardDialog(const SavedForward &forward, const QList<Context> &contexts,
                                       const QStringList &groups, QWidget *parent)
    : QDialog(parent)
    , m_proposed(forward)
    , m_kinds(kindsForPods())
    , m_context(new QComboBox)
    , m_namespace(new QLineEdit(forward.namespaceName))
    , m_kind(new QComboBox)
    , m_object(new QLineEdit)
    , m_port(new QLineEdit(forward.port))
    , m_localPort(localPortField())
    , m_complaint((new TextLabel({}, Tone::Warning))->elidedAtEnd())
{
    setObjectName("savedForwardDialog");
    setWindowTitle(tr("Saved port-forward"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);
    m_context->setObjectName("forwardContextChooser");
    m_namespace->setObjectName("forwardNamespaceField");
    m_kind->setObjectName("forwardKindChooser");
    m_object->setObjectName("forwardObjectField");
    m_port->setObjectName("remotePortField");
    m_complaint->setObjectName("forwardComplaint");
    m_localPort->setText(forward.localPort > 0 ? QString::number(forward.localPort) : QString());
    fillContexts(contexts);
    if (!m_kinds.contains(forward.kind))
        m_kinds.append(forward.kind);
    for (const ResourceKind &kind : std::as_const(m_kinds))
        m_kind->addItem(kind.kind);
    showTarget();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_save = buttons->addButton(tr("Save"), QDialogButtonBox::AcceptRole);
    m_save->setObjectName("forwardSaveButton");
    m_save->setDefault(true);

    auto *form = new QFormLayout(this);
    m_saving = new SavingFields(forward, groups, *form);
    form->addRow(tr("&Context"), m_context);
    form->addRow(tr("Name&space"), m_namespace);
    form->addRow(tr("&Kind"), m_kind);
    form->addRow(tr("&Target"), m_object);
    form->addRow(tr("&Its port"), m_port);
    form->addRow(tr("&Local port"), m_localPort);
    form->addRow(m_complaint);
    form->addRow(buttons);

    connect(m_saving, &SavingFields::changed, this, &SavedForwardDialog::check);
    for (QLineEdit *field : {m_namespace, m_object, m_port, m_localPort})
        connect(field, &QLineEdit::textChanged, this, &SavedForwardDialog::check);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        emit saved(entered(), entered().leadsTheSameWayAs(m_proposed));
        accept();
    });
    check();
}

void SavedForwardDialog::fillContexts(const QList<Context> &contexts)
{
    for (const Context &context : contexts)
        m_contexts.append(context.id);
    const bool isGone = !m_contexts.contains(m_proposed.context);
    if (isGone)
        m_contexts.prepend(m_proposed.context);
    for (const ContextId &id : std::as_const(m_contexts)) {
        QString text = printable(bounded(id.name, 60));
        if (isGone && id == m_proposed.context)
            text = tr("%1 (gone)").arg(text);
        else if (std::ranges::count(m_contexts, id.name, &ContextId::name) > 1)
            text += u" · "_s + printable(bounded(id.server, 60));
        m_context->addItem(text);
    }
    m_context->setCurrentIndex(int(m_contexts.indexOf(m_proposed.context)));
}

void SavedForwardDialog::showTarget()
{
    m_kind->setCurrentIndex(int(m_kinds.indexOf(m_proposed.kind)));
    m_object->setText(m_proposed.objectName);
}

void SavedForwardDialog::proposeLastingTarget(const ObjectRef &object)
{
    m_lookup = findLastingTarget(object, this)->then([this](const Result<ObjectRef> &target) {
        m_lookup.clear();
        if (target && !m_object->isModified()) {
            m_proposed.kind = target->kind;
            m_proposed.objectName = target->name;
            showTarget();
            m_saving->proposeName(target->name);
        }
        check();
    });
    check();
}

SavedForward SavedForwardDialog::entered() const
{
    SavedForward forward = m_saving->appliedTo(m_proposed);
    forward.context = m_contexts.value(m_context->currentIndex());
    forward.namespaceName = m_namespace->text().trimmed();
    forward.kind = m_kinds.value(m_kind->currentIndex());
    forward.objectName = m_object->text().trimmed();
    forward.port = m_port->text().trimmed();
    forward.localPort = m_localPort->text().toUShort();
    return forward;
}

void SavedForwardDialog::check()
{
    const Result<Done> checked = entered().check();
    QString complaint = checked ? QString() : checked.error().message;
    if (m_localPort->text().toInt() > 65535)
        complaint = tr("The local port can be at most 65535.");
    m_complaint->setText(complaint);
    m_save->setEnabled(complaint.isEmpty() && !m_lookup);
}

} // namespace Podhatch
