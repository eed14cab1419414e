#include "ui/features/forwards/savingfields.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>

using namespace Qt::StringLiterals;

namespace Podhatch {

QLineEdit *localPortField()
{
    auto *field = new QLineEdit;
    field->setObjectName("localPortField");
    field->setPlaceholderText(SavingFields::tr("Any free port"));
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(uR"([0-9]{0,5})"_s), field));
    return field;
}

SavingFields::SavingFields(const SavedForward &forward, const QStringList &groups, QFormLayout &form)
    : QObject(&form)
    , m_form(form)
    , m_name(new QLineEdit(forward.name))
    , m_group(new QComboBox)
    , m_starts(new QCheckBox(tr("Start with the &window")))
{
    m_name->setObjectName("forwardNameField");
    m_name->setMaxLength(SavedForward::longestName);
    m_group->setObjectName("forwardGroupField");
    m_group->setEditable(true);
    m_group->setInsertPolicy(QComboBox::NoInsert);
    m_group->addItems(groups);
    m_group->setCurrentIndex(-1);
    m_group->setEditText(forward.group);
    m_group->lineEdit()->setMaxLength(SavedForward::longestName);
    m_group->lineEdit()->setPlaceholderText(tr("None"));
    m_starts->setObjectName("forwardStartsBox");
    m_starts->setChecked(forward.startsWithWindow);
    form.addRow(tr("&Name"), m_name);
    form.addRow(tr("&Group"), m_group);
    form.addRow(QString(), m_starts);
    connect(m_name, &QLineEdit::textChanged, this, &SavingFields::changed);
}

SavedForward SavingFields::appliedTo(SavedForward forward) const
{
    forward.name = m_name->text().simplified();
    forward.group = m_group->currentText().simplified();
    forward.startsWithWindow = m_starts->isChecked();
    return forward;
}

void SavingFields::proposeName(const QString &name)
{
    if (m_name->isModified())
        return;
    m_name->setText(name);
    if (m_name->hasFocus())
        m_name->selectAll();
}

void SavingFields::setVisible(bool isVisible)
{
    for (QWidget *field : std::initializer_list<QWidget *>{m_name, m_group, m_starts})
        m_form.setRowVisible(field, isVisible);
}

} // namespace Podhatch
