#include "tests/gui/photographer.h"
#include "ui/commands/commandids.h"

namespace Podhatch {

class TransfersGallery : public Photographer
{
    Q_OBJECT

private slots:
    void limitAndPatterns()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, u"cd %1; mkdir assets; echo 1 | tee index.html assets/app.js >access.log; "
                             "head -c 20M /dev/urandom >orders.db"_s.arg(folder));
        open({{}, {}, false, u"gnu"_s, CommandId::files});
        m_user->workspace->settings().set(u"copySpeedLimit"_s, 512'000);
        User::click(m_user->rowIn("fileList", u"orders.db"_s, m_user->enter(folder)));
        User::press(u"F9"_s);
        m_user->see("syncDialog")->activateWindow();
        m_user->fill("syncExcludeField", u"*.log, .git\n"_s);
        QTRY_SHOWS(*m_user, "syncSummary", "4 to add"_L1);
        shootDialog("sync-excluding", "syncDialog");

        User::press(u"F5"_s);
        QTRY_SHOWS(*m_user, "transferStatus", " left"_L1);
        shoot("transfer-limited", "speedLimitButton");
        m_user->click("speedLimitButton");
        shootDialog("speed-limit", "speedDialog");
        m_user->workspace->settings().set(u"copySpeedLimit"_s, 0);
        QTRY_SHOWS(*m_user, "transferStatus", "Done"_L1);
        shoot("transfer-clearable", "clearTransfersButton");
        Lab::inPod(u"gnu"_s, "rm -r "_L1 + folder);
    }
};

const Suite<TransfersGallery> transfersGallery;

} // namespace Podhatch

#include "transfersgallery.moc"
