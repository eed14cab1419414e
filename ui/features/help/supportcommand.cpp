#include "core/base/tr.h"
#include "core/doctor/supportreport.h"
#include "ui/commands/desk.h"

#include <QFileDialog>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The doctor may take a minute, so the report is gathered in a row, and the window stays in use.
class SupportReportRow : public ActivityRow
{
public:
    SupportReportRow(const Subject &subject, const QString &path)
        : ActivityRow(Tr::tr("Support report"))
    {
        setObjectName("supportReport");
        say("doctor", Tone::Accent, Tr::tr("Examining the connection…"));
        showBar({});
        addButton(Tr::tr("Cancel"), "cancelButton", [this] { deleteLater(); });
        saveSupportReport(subject.cluster, subject.namespaceName, path, this)
            ->then([this, path](const Result<Done> &saved) {
                if (saved)
                    say("passed", Tone::Good, Tr::tr("Saved as %1. Read it before you send it.").arg(path));
                else
                    say("failed", Tone::Bad, saved.error().text());
                addDismissButton(Tr::tr("Dismiss"), [this] { deleteLater(); });
            });
    }
};

void askWhereToSaveReport(Desk &desk, const Subject &subject)
{
    auto *dialog = new QFileDialog(desk.windowFor(subject), Tr::tr("Save a support report"),
                                   QDir::home().filePath(u"podhatch-support.txt"_s));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QObject::connect(dialog, &QFileDialog::fileSelected, &desk,
                     [&desk, subject](const QString &path) { desk.addRow(new SupportReportRow(subject, path)); });
    dialog->open();
}

} // namespace

Command supportReportCommand()
{
    return {
        .id = "help.supportReport",
        .scope = Scope::Window,
        .text = Tr::tr("Save a support report…"),
        .submenu = Tr::tr("Help"),
        .run = askWhereToSaveReport,
    };
}

} // namespace Podhatch
