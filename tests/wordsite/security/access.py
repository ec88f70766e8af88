"""Who may see (GET) and do (POST) what, for every URL. A new URL needs its name here."""

from tests.wordsite.security.world import VIEWERS

ALL = set(VIEWERS)
SIGNED_IN = ALL - {"visitor"}
PLAYERS, ALICE, BOB = {"alice", "bob"}, {"alice"}, {"bob"}
STAFF, SUPERUSER = {"editor", "superuser"}, {"superuser"}
NOBODY = set()

# GET, POST, and the names of the URLs; one that has no name goes by its route.
URLS = [
    (ALL, NOBODY, """
        home privacy health live service_worker manifest offline players:signup_link words:check
        words:define words:two_letter finder:letters finder:board finder:guide finder:strategy
        puzzles:today puzzles:rules games:rules games:fair_bag games:checker games:shared_replay
        games:shared_download games:shared_bag"""),
    (ALL, ALL, "puzzles:puzzle players:unsubscribe"),
    (ALL, SIGNED_IN, "games:join players:friend_link players:group_link"),
    (SIGNED_IN, NOBODY, """
        personal_data download_data leaderboard wordfeud_leaderboard profile players:friends
        account puzzles:statistics games:list games:next"""),
    (SIGNED_IN, SIGNED_IN, """
        players:preferences players:notices players:relation players:new_group
        words:suggest words:report games:new games:computer"""),
    (SIGNED_IN, ALICE, "delete_account"),  # The form has her name.
    (NOBODY, SIGNED_IN, "players:add_device players:remove_device players:renew_link"),
    # Alice owns the group, sent the invitation and is to move.
    (PLAYERS, NOBODY, """
        games:game games:changes games:chat games:bag games:replay games:download games:review
        games:review_progress games:try_again"""),
    (PLAYERS, PLAYERS, "games:rematch"),
    (PLAYERS, ALICE, "players:group"),
    (NOBODY, PLAYERS, """
        games:resign games:chat_send games:chat_read games:chat_mute games:report games:share
        games:draft games:try_draft games:try_judge"""),
    (NOBODY, ALICE, "games:play games:swap games:pass games:withdraw"),
    (NOBODY, BOB, "games:give_a_day games:accept games:decline"),
    # allauth
    (ALL, ALL, """
        account_login account_logout account_signup account_reset_password account_confirm_email
        account_reset_password_from_key"""),
    (ALL, NOBODY, """
        account_inactive account_email_verification_sent account_reset_password_done
        account_reset_password_from_key_done socialaccount_login_cancelled
        accounts/social/login/cancelled/ accounts/social/login/error/ accounts/social/signup/
        accounts/social/connections/"""),
    (SIGNED_IN, SIGNED_IN, """
        account_email account_change_password account_set_password account_reauthenticate
        mfa_reauthenticate mfa_activate_totp mfa_generate_recovery_codes mfa_add_webauthn
        socialaccount_connections account_request_reauthentication_code"""),
    (SIGNED_IN, NOBODY, "mfa_index mfa_list_webauthn"),
    # Steps of a sign-in that nobody has begun, which only lead elsewhere.
    (SIGNED_IN, NOBODY, """
        account_confirm_login_code account_confirm_reauthentication_code mfa_authenticate
        mfa_login_webauthn mfa_reauthenticate_webauthn"""),
    (NOBODY, NOBODY, "socialaccount_signup socialaccount_login_error"),
    # Only Carol has a second factor.
    (NOBODY, NOBODY, """
        mfa_deactivate_totp mfa_view_recovery_codes mfa_download_recovery_codes
        mfa_remove_webauthn mfa_edit_webauthn"""),
    # The admin
    (STAFF, NOBODY, """
        admin:index admin:login admin:jsi18n admin:app_list admin:password_change_done
        admin:puzzles_puzzle_changelist admin:puzzles_puzzle_history"""),
    (STAFF, STAFF, """
        admin:password_change admin:puzzles_puzzle_import admin:puzzles_puzzle_export
        admin:puzzles_puzzle_add admin:puzzles_puzzle_change admin:puzzles_puzzle_uncover_one
        admin:puzzles_puzzle_move admin:puzzles_puzzle_replace admin:puzzles_puzzle_withdraw
        admin:puzzles_puzzle_delete admin:puzzles_puzzle_trial admin:puzzles_puzzle_trial_start"""),
    (NOBODY, STAFF, "admin:logout admin:puzzles_puzzle_fill admin:puzzles_puzzle_uncover"),
    (SUPERUSER, SUPERUSER, "admin:auth_user_password_change"),
    (SUPERUSER, NOBODY, "admin:autocomplete"),
    (NOBODY, NOBODY, "admin/(?P<url>.*)$"),
]  # fmt: skip

# The admin's stock pages: who may view, add, change and delete.
MODELS = {
    "games_game": (SUPERUSER, NOBODY, NOBODY, NOBODY),
    "games_report": (SUPERUSER, NOBODY, SUPERUSER, NOBODY),
    "puzzles_poolanswer": (STAFF, STAFF, STAFF, NOBODY),
    "words_dictionary": (STAFF, NOBODY, SUPERUSER, NOBODY),
    "words_edition": (STAFF, NOBODY, NOBODY, NOBODY),
    "words_proposal": (STAFF, NOBODY, STAFF, NOBODY),
    "words_blockedword": (STAFF,) * 4,
    "players_player": (SUPERUSER, SUPERUSER, SUPERUSER, NOBODY),
    "players_outage": (SUPERUSER, NOBODY, NOBODY, NOBODY),
    "players_signuplink": (SUPERUSER,) * 4,
    "auth_group": (SUPERUSER,) * 4,
    "account_emailaddress": (SUPERUSER,) * 4,
    "mfa_authenticator": (SUPERUSER, NOBODY, NOBODY, SUPERUSER),
    "socialaccount_socialaccount": (SUPERUSER, NOBODY, NOBODY, SUPERUSER),
}


def access_table():
    """Each URL's name, with those who may GET it and those who may POST to it."""
    table = {name: (get, post) for get, post, names in URLS for name in names.split()}
    for model, (view, add, change, delete) in MODELS.items():
        table |= {
            f"admin:{model}_changelist": (view, change),
            f"admin:{model}_add": (add, add),
            f"admin:{model}_change": (view, change),
            f"admin:{model}_delete": (delete, delete),
            f"admin:{model}_history": (view, NOBODY),
            f"admin/{model.replace('_', '/')}/<path:object_id>/": (STAFF, NOBODY),  # a redirect
        }
    return table
