#include "ui/features/contexts/contextdialog.h"

#include "core/base/text.h"
#include "core/workspace/workspace.h"
#include "ui/features/contexts/agentfield.h"
#include "ui/features/contexts/prometheusfield.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPainter>

namespace Podhatch {

ContextDialog::ContextDialog(Workspace &workspace, const ClusterPtr &cluster, QWidget *parent)
    : QDialog(parent)
{
    setObjectName("contextDialog");
    setWindowTitle(tr("Context settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    Settings &settings = workspace.settings();
    const ContextId context = cluster->id();
    const ContextMarks marks = ContextMarks::of(settings, context);

    auto *colours = new QComboBox;
    colours->setObjectName("colourChooser");
    colours->addItem(tr("None"), QString());
    for (const auto &[name, colour] : {std::pair(tr("Red"), Swatch::Red),
                                       {tr("Orange"), Swatch::Orange},
                                       {tr("Yellow"), Swatch::Yellow},
                                       {tr("Green"), Swatch::Green},
                                       {tr("Teal"), Swatch::Teal},
                                       {tr("Blue"), Swatch::Blue},
                                       {tr("Purple"), Swatch::Purple}})
        colours->addItem(swatch(colourOf(colour)), name, colourOf(colour).name());
    colours->setCurrentIndex(std::max(colours->findData(marks.colour), 0));
    auto *readOnly = new QCheckBox(tr("&Read-only"));
    readOnly->setObjectName("readOnlyBox");
    readOnly->setChecked(marks.isReadOnly);
    auto *production = new QCheckBox(tr("&Production"));
    production->setObjectName("productionBox");
    production->setChecked(marks.isProduction);
    auto *prometheus = new PrometheusField(settings, cluster);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);

    auto *form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow((new TextLabel(printable(context.name)))->bold(1.2)->paragraph());
    form->addRow(tr("C&olour"), colours);
    for (const auto &[box, meaning] :
         {std::pair(readOnly, tr("No changes, shells, uploads or debug containers. Browsing, logs, downloads and "
                                 "port-forwards still work.")),
          {production,
           tr("Asks for the context's name before anything is deleted, overwritten, scaled, restarted or applied.")}}) {
        TextLabel *note = (new TextLabel(meaning, Tone::Muted))->paragraph();
        note->setFixedWidth(420);
        note->setContentsMargins(6 * Metric::step, 0, 0, 0);
        box->setAccessibleDescription(meaning);
        auto *mark = new QVBoxLayout;
        mark->setSpacing(0);
        mark->addWidget(box);
        mark->addWidget(note);
        form->addRow(mark);
    }
    form->addRow(new AgentField(workspace, context));
    form->addRow(prometheus);
    form->addRow(buttons);

    // Each stores its own field: another program may have changed the others since the dialog opened.
    const auto store = [context, &settings](auto field, const auto &value) {
        ContextMarks current = ContextMarks::of(settings, context);
        current.*field = value;
        current.store(settings, context);
    };
    connect(colours, &QComboBox::activated, this,
            [=] { store(&ContextMarks::colour, colours->currentData().toString()); });
    connect(readOnly, &QCheckBox::toggled, this, [=](bool isOn) { store(&ContextMarks::isReadOnly, isOn); });
    connect(production, &QCheckBox::toggled, this, [=](bool isOn) { store(&ContextMarks::isProduction, isOn); });
    // Close stays on an address that cannot be saved. Escape drops it.
    connect(buttons, &QDialogButtonBox::rejected, this, [this, prometheus] {
        if (prometheus->store())
            reject();
    });
    connect(this, &QDialog::finished, prometheus, &PrometheusField::store);
}

QIcon swatch(const QColor &colour)
{
    QPixmap square(48, 48);
    square.fill(Qt::transparent);
    QPainter painter(&square);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(6, 6, 36, 36, 8, 8);
    return square;
}

} // namespace Podhatch
