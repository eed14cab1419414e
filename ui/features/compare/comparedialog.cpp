#include "ui/features/compare/comparedialog.h"

#include "ui/kit/widgets.h"
#include "ui/views/resourcebrowser.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The API server's rule for whatever goes into a path.
bool isPathSegment(const QString &name)
{
    return name != "."_L1 && name != ".."_L1 && !name.contains(u'/') && !name.contains(u'%');
}

} // namespace

CompareDialog::CompareDialog(Workspace &workspace, ObjectRef object, const ContextId &suggested, QWidget *parent)
    : QDialog(parent)
    , m_object(std::move(object))
    , m_context(new QComboBox)
    , m_namespace(new QLineEdit(m_object.namespaceName, this))
    , m_name(new QLineEdit(m_object.name))
    , m_cause((new TextLabel({}, Tone::Muted))->paragraph())
{
    setObjectName("compareDialog");
    setWindowTitle(tr("Compare"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(440);
    m_context->setObjectName("compareContext");
    m_context->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_namespace->setObjectName("compareNamespace");
    m_namespace->setMaxLength(63);
    m_name->setObjectName("compareName");
    m_name->setMaxLength(1000);
    m_cause->setObjectName("compareCause");
    const ContextId &own = m_object.cluster->id();
    for (const Context &context : workspace.kubeConfigs().config().contexts) {
        m_contexts.append(context.id);
        m_context->addItem(contextName(workspace, context.id));
    }
    const int other = m_contexts.value(0) == own && m_contexts.size() > 1 ? 1 : 0;
    m_context->setCurrentIndex(m_contexts.contains(suggested) ? int(m_contexts.indexOf(suggested)) : other);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(tr("Compare"), QDialogButtonBox::AcceptRole);
    m_accept->setObjectName("compareButton");
    m_accept->setDefault(true);
    auto *form = new QFormLayout(this);
    form->addRow((new TextLabel(tr("Compare %1, of \"%2\", with:").arg(placeOf(m_object), contextName(workspace, own))))
                     ->paragraph());
    form->addRow(tr("&Context"), m_context);
    if (m_object.kind.isNamespaced)
        form->addRow(tr("Name&space"), m_namespace);
    else
        m_namespace->hide();
    form->addRow(tr("&Name"), m_name);
    form->addRow(m_cause);
    form->addRow(buttons);
    setTabOrder(m_context, m_namespace);
    setTabOrder(m_namespace, m_name);

    connect(m_context, &QComboBox::currentIndexChanged, this, &CompareDialog::follow);
    for (QLineEdit *field : {m_namespace, m_name})
        connect(field, &QLineEdit::textChanged, this, &CompareDialog::follow);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &workspace] {
        accept();
        emit chosen({workspace.cluster(m_contexts.at(m_context->currentIndex())), m_object.kind,
                     m_namespace->text().trimmed(), m_name->text().trimmed()});
    });
    follow();
    m_context->setFocus();
}

QString CompareDialog::fault() const
{
    const QString space = m_namespace->text().trimmed();
    const QString name = m_name->text().trimmed();
    if (m_context->currentIndex() < 0)
        return tr("Choose a context.");
    if (m_object.kind.isNamespaced && space.isEmpty())
        return tr("Type a namespace.");
    if (name.isEmpty())
        return tr("Type a name.");
    if (!isPathSegment(space) || !isPathSegment(name))
        return tr("A name cannot have / or % in it, or be only one or two dots.");
    if (m_contexts.at(m_context->currentIndex()) == m_object.cluster->id() && space == m_object.namespaceName
        && name == m_object.name)
        return tr("That is the same object. Change the context, the namespace or the name.");
    return {};
}

void CompareDialog::follow()
{
    const QString cause = fault();
    m_cause->setText(cause);
    m_accept->setEnabled(cause.isEmpty());
}

} // namespace Podhatch
