#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/rollout/steering.h"
#include "ui/commands/command.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmdialog.h"
#include "ui/kit/widgets.h"

#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A field for each container of the selection, with its present image.
class ImageForm : public QObject
{
public:
    ImageForm(ConfirmDialog &dialog, const QList<ObjectRef> &objects)
        : QObject(&dialog)
        , m_dialog(dialog)
        , m_kind(objects.first().kind)
        , m_awaited(objects.size())
    {
        dialog.setReady(false);
        dialog.setConsequence(Tr::tr("Reading the containers…"));
        for (const ObjectRef &object : objects)
            fetchObject(object, this)->then([this](const Result<QJsonObject> &json) { take(json); });
    }

    // Only what the user has changed, so that an image which someone else sets meanwhile is not put back.
    QList<ContainerImage> edits() const
    {
        QList<ContainerImage> images;
        for (const Row &row : m_rows) {
            if (const QString typed = row.field->text().trimmed(); typed != row.present.image)
                images.append({row.present.container, typed});
        }
        return images;
    }

private:
    struct Row
    {
        ContainerImage present; // Without an image if the objects differ.
        QLineEdit *field;
    };

    void take(const Result<QJsonObject> &json)
    {
        if (!json) {
            m_dialog.setConsequence(Tr::tr("The containers could not be read."));
            m_dialog.showError(json.error());
            return;
        }
        for (const ContainerImage &each : imagesOf(*json)) {
            const auto known = std::ranges::find(m_found, each.container, &ContainerImage::container);
            if (known == m_found.end())
                m_found.append(each);
            else if (known->image != each.image)
                known->image.clear();
        }
        if (--m_awaited == 0)
            addFields();
    }

    void addFields()
    {
        constexpr qsizetype mostFields = 16;
        if (m_found.size() > mostFields) {
            m_dialog.setConsequence(Tr::tr("There are %L1 containers, and this form has room for %L2. Select fewer "
                                           "objects, or edit the YAML.")
                                        .arg(m_found.size())
                                        .arg(mostFields));
            return;
        }
        std::stable_partition(m_found.begin(), m_found.end(), [](const ContainerImage &each) { return !each.isInit; });
        for (const ContainerImage &each : std::as_const(m_found))
            addField(each);
        m_dialog.setConsequence(consequence());
        if (m_rows.isEmpty())
            return;
        // Mostly it is the tag that changes.
        QLineEdit *first = m_rows.first().field;
        const qsizetype colon = first->text().indexOf(u':', first->text().lastIndexOf(u'/') + 1);
        first->setFocus();
        first->setSelection(int(colon + 1), int(first->text().size() - colon - 1));
    }

    void addField(ContainerImage present)
    {
        constexpr int longestImage = 1000;
        auto *field = new QLineEdit;
        field->setObjectName("imageField");
        field->setMaxLength(longestImage);
        field->setMinimumWidth(110 * Metric::step);
        field->setText(printable(bounded(present.image, longestImage)));
        field->setPlaceholderText(present.image.isEmpty() ? Tr::tr("Their images differ") : QString());
        present.image = field->text().trimmed();
        const QString name = printable(bounded(present.container, 63));
        field->setAccessibleName(Tr::tr("Image of %1").arg(name));
        // A label would take < for markup.
        m_dialog.addField(withoutMnemonics(present.isInit ? Tr::tr("%1 (init)").arg(name) : name).remove(u'<'), field);
        m_rows.append({present, field});
        connect(field, &QLineEdit::textChanged, this, [this] { m_dialog.setReady(!edits().isEmpty()); });
    }

    QString consequence() const
    {
        if (hasRollouts(m_kind))
            return Tr::tr("The pods are replaced, at the pace that the rollout strategy sets.");
        return Tr::tr("Only pods that are made from now on get the new image.");
    }

    ConfirmDialog &m_dialog;
    ResourceKind m_kind;
    qsizetype m_awaited;
    QList<ContainerImage> m_found;
    QList<Row> m_rows;
};

Changing::Work askForImages(ConfirmDialog &dialog, const QList<ObjectRef> &objects)
{
    auto *form = new ImageForm(dialog, objects);
    const MissingContainer missing = objects.size() > 1 ? MissingContainer::Skip : MissingContainer::Refuse;
    return [form, missing](const Permit &permit, QObject *owner) {
        return setImagesOfEach(permit, form->edits(), missing, owner);
    };
}

} // namespace

Command setImageCommand()
{
    return {
        .id = CommandId::setImage,
        .scope = Scope::Objects,
        .text = Tr::tr("Set image…"),
        .icon = "edit",
        .appliesTo = [](const ResourceKind &kind) { return hasRollouts(kind) || kind.is(u"cronjobs.batch"); },
        .needs = Need::Selection,
        .changes = Changing{steeringOf, Tr::tr("Set the image of %1"), Tr::tr("Set image"), askForImages},
    };
}

} // namespace Podhatch
