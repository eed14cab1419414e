#include "ui/views/columnsdialog.h"

#include "core/base/text.h"
#include "ui/kit/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int widthStep = 10;
constexpr int automaticWidth = ColumnLayout::narrowest - widthStep;

QPushButton *namedButton(const QString &text, const char *objectName)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    return button;
}

// "app.kubernetes.io/version" and ".spec.nodeName" give "Version" and "NodeName".
QString titleFor(const QString &expression)
{
    static const QRegularExpression lastWord(uR"(([A-Za-z][\w-]*)[^A-Za-z]*\z)"_s);
    const QString word = lastWord.match(expression).captured(1);
    return word.isEmpty() ? expression : QString(word.left(1).toUpper() + word.mid(1));
}

} // namespace

ColumnsDialog::ColumnsDialog(TableColumns &columns, ResourceKind kind, QWidget *parent)
    : QDialog(parent)
    , m_columns(columns)
    , m_kind(std::move(kind))
    , m_list(new QListWidget)
    , m_width(new QSpinBox)
    , m_remove(namedButton(tr("Remove"), "removeColumnButton"))
    , m_source(new QComboBox)
    , m_expression(new QLineEdit)
    , m_title(new QLineEdit)
    , m_add(namedButton(tr("Add"), "addColumnButton"))
    , m_cause((new TextLabel({}, Tone::Bad))->paragraph()->atMost(2))
{
    setObjectName("columnsDialog");
    setWindowTitle(tr("Columns of %1").arg(m_kind.title()));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(580, 500);
    m_cause->setObjectName("columnCause");
    m_cause->setMinimumHeight(m_cause->maximumHeight());
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *reset = buttons->addButton(tr("Reset the columns"), QDialogButtonBox::ResetRole);
    reset->setObjectName("resetColumnsButton");

    auto *layout = new QVBoxLayout(this);
    layout->addLayout(buildList(), 1);
    layout->addSpacing(Metric::step);
    layout->addWidget((new TextLabel(tr("Add a column")))->bold());
    layout->addLayout(buildAdder());
    layout->addWidget(m_cause);
    layout->addWidget(buttons);
    // Enter adds a column while one is typed, and otherwise closes.
    const auto follow = [this, close = buttons->button(QDialogButtonBox::Close)] {
        m_add->setEnabled(!m_expression->text().trimmed().isEmpty());
        (m_add->isEnabled() ? m_add : close)->setDefault(true);
        refuse({});
    };
    follow();
    connect(m_expression, &QLineEdit::textChanged, this, follow);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(reset, &QPushButton::clicked, this, [this] {
        m_columns.rearrange({});
        fill();
    });
    connect(&columns.rows(), &QAbstractItemModel::modelReset, this, &ColumnsDialog::fill);
    fill();
    m_list->setFocus();
}

QLayout *ColumnsDialog::buildList()
{
    m_list->setObjectName("columnList");
    m_list->setAccessibleName(tr("Columns"));
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_width->setObjectName("columnWidth");
    m_width->setAccessibleName(tr("Width"));
    m_width->setRange(automaticWidth, ColumnLayout::widest);
    m_width->setSingleStep(widthStep);
    m_width->setSpecialValueText(tr("Automatic"));
    m_width->setSuffix(tr(" px"));
    m_width->setKeyboardTracking(false);
    QPushButton *up = namedButton(tr("Move &up"), "columnUpButton");
    QPushButton *down = namedButton(tr("Move &down"), "columnDownButton");
    auto *widthLabel = new TextLabel(tr("Width"), Tone::Muted);

    connect(m_list, &QListWidget::currentRowChanged, this, &ColumnsDialog::showCurrent);
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem *item) {
        if (const int column = m_columns.rows().columnNamed(item->data(Qt::UserRole).toString()); column >= 0)
            m_columns.setShown(column, item->checkState() == Qt::Checked);
    });
    connect(m_list->model(), &QAbstractItemModel::rowsMoved, this, &ColumnsDialog::storeOrder);
    connect(up, &QPushButton::clicked, this, [this] { moveCurrent(-1); });
    connect(down, &QPushButton::clicked, this, [this] { moveCurrent(1); });
    connect(m_width, &QSpinBox::valueChanged, this, &ColumnsDialog::storeWidth);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        ColumnLayout next = m_columns.layout();
        next.remove(currentId());
        m_list->setFocus();
        delete m_list->currentItem();
        m_columns.rearrange(next);
    });

    auto *side = new QVBoxLayout;
    for (QWidget *button : {up, down, m_remove})
        side->addWidget(button);
    side->addSpacing(2 * Metric::step);
    side->addWidget(widthLabel);
    side->addWidget(m_width);
    side->addStretch();
    auto *row = new QHBoxLayout;
    row->addWidget(m_list, 1);
    row->addLayout(side);
    return row;
}

QLayout *ColumnsDialog::buildAdder()
{
    m_source->setObjectName("columnSource");
    m_source->setAccessibleName(tr("Where the column's values come from"));
    m_source->addItems({tr("Label"), tr("JSON path")}); // In the order of AddedColumn::Source.
    m_expression->setObjectName("columnExpression");
    m_title->setObjectName("columnTitle");
    m_title->setAccessibleName(tr("Heading"));
    m_title->setPlaceholderText(tr("Heading"));
    m_title->setMaxLength(ColumnLayout::longestTitle);

    const auto describe = [this](int source) {
        const bool isLabel = AddedColumn::Source(source) == AddedColumn::Source::Label;
        m_expression->setAccessibleName(isLabel ? tr("The label's key") : tr("JSON path"));
        m_expression->setPlaceholderText(isLabel ? u"app.kubernetes.io/version"_s : u".spec.containers[*].image"_s);
        refuse({});
    };
    describe(0);
    connect(m_source, &QComboBox::currentIndexChanged, this, describe);
    connect(m_add, &QPushButton::clicked, this, &ColumnsDialog::add);

    auto *row = new QHBoxLayout;
    row->addWidget(m_source);
    row->addWidget(m_expression, 2);
    row->addWidget(m_title, 1);
    row->addWidget(m_add);
    return row;
}

// While the table lists its rows again it has no columns, and the list stays as it is.
void ColumnsDialog::fill()
{
    const QList<ResourceModel::Column> &all = m_columns.rows().columns();
    if (all.isEmpty()) {
        showCurrent();
        return;
    }
    const QString current = m_wanted.isEmpty() ? currentId() : std::exchange(m_wanted, {});
    m_list->clear();
    for (const int column : m_columns.inOrder()) {
        const QList<AddedColumn> &added = m_columns.layout().added;
        const auto own = std::ranges::find(added, all[column].id, &AddedColumn::id);
        auto *item = new QListWidgetItem(
            own == added.end() ? all[column].title : u"%1  ·  %2"_s.arg(all[column].title, printable(own->expression)));
        item->setData(Qt::UserRole, all[column].id);
        item->setCheckState(m_columns.isShown(column) ? Qt::Checked : Qt::Unchecked);
        if (column == m_columns.mainColumn()) {
            item->setFlags(item->flags() & ~Qt::ItemIsUserCheckable);
            item->setText(tr("%1  ·  always shown").arg(item->text()));
        }
        m_list->addItem(item);
        if (all[column].id == current || m_list->count() == 1)
            m_list->setCurrentItem(item);
    }
}

QString ColumnsDialog::currentId() const
{
    return m_list->currentItem() ? m_list->currentItem()->data(Qt::UserRole).toString() : QString();
}

void ColumnsDialog::showCurrent()
{
    const QSignalBlocker quiet(m_width);
    m_width->setValue(m_columns.layout().widths.value(currentId(), automaticWidth));
    m_remove->setEnabled(std::ranges::count(m_columns.layout().added, currentId(), &AddedColumn::id) > 0);
}

void ColumnsDialog::moveCurrent(int by)
{
    const int from = m_list->currentRow();
    if (from < 0 || from + by < 0 || from + by >= m_list->count())
        return;
    m_list->insertItem(from + by, m_list->takeItem(from));
    m_list->setCurrentRow(from + by);
    storeOrder();
}

void ColumnsDialog::storeOrder()
{
    ColumnLayout next = m_columns.layout();
    next.order.clear();
    for (int row = 0; row < m_list->count(); ++row)
        next.order.append(m_list->item(row)->data(Qt::UserRole).toString());
    m_columns.rearrange(next);
}

void ColumnsDialog::storeWidth(int width)
{
    const int column = m_columns.rows().columnNamed(currentId());
    if (column < 0)
        return;
    ColumnLayout next = m_columns.layout();
    // The first step up from "Automatic" starts at the width that the column has.
    if (!next.widths.contains(currentId()) && width == ColumnLayout::narrowest)
        width = m_columns.width(column) + widthStep;
    if (width == automaticWidth)
        next.widths.remove(currentId());
    else
        next.widths.insert(currentId(), std::clamp(width, ColumnLayout::narrowest, ColumnLayout::widest));
    m_columns.rearrange(next);
    showCurrent();
}

void ColumnsDialog::add()
{
    const QString expression = m_expression->text().trimmed();
    const QString title = m_title->text().trimmed();
    const AddedColumn column{AddedColumn::Source(m_source->currentIndex()), expression,
                             title.isEmpty() ? titleFor(expression).left(ColumnLayout::longestTitle) : title};
    ColumnLayout next = m_columns.layout();
    m_expression->setFocus();
    if (const Result<Done> checked = column.check(m_kind); !checked) {
        refuse(checked.error().text());
    } else if (std::ranges::count(next.added, column.id(), &AddedColumn::id) > 0) {
        refuse(tr("The table has that column already."));
    } else if (next.added.size() >= ColumnLayout::mostAdded) {
        refuse(tr("A table takes at most %1 added columns.").arg(ColumnLayout::mostAdded));
    } else {
        next.added.append(column);
        m_wanted = column.id();
        m_expression->clear();
        m_title->clear();
        m_columns.rearrange(next);
    }
}

void ColumnsDialog::refuse(const QString &cause)
{
    m_cause->setText(cause);
    m_expression->setAccessibleDescription(cause);
}

} // namespace Podhatch
